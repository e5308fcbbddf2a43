/** How gateways, proxies and alert rules spell the things that revision 2026-07-28 breaks. */

export const configExtensions =
  'conf cfg yaml yml json toml tf tfvars hcl bicep xml vcl lua rego properties ini template tpl tmpl j2 rules'.split(
    ' ',
  );
export const configNames = ['Caddyfile*', '*.caddy', '.htaccess', 'nginx*'];
export const configFolders = ['sites-available', 'sites-enabled', 'conf.d'];

export const sessionHeaderInConfig = /(?:\b|(?<=http_))mcp[-_]session[-_]id\b/gi;

/** Beside the session header, these words mean that it picks the replica. */
export const routesByKey = /hash|stick|affinity|persist|lb_policy|\bbalance\b/i;

/** Directives that keep a caller on one replica. The first word of each is reported. */
export const stickyDirectives = [
  // nginx, HAProxy, Caddy, Apache
  String.raw`ip_hash\b`,
  String.raw`hash(?= +"?\$(?:binary_remote_addr|remote_addr|cookie_|arg_session))`,
  String.raw`sticky(?= +(?:cookie|route|learn)|;|(?:\.cookie)|"?:\s+(?:cookie|\{))`,
  'stick(?= +(?:on|match|store))',
  'balance(?= +(?:source|url_param))',
  String.raw`cookie(?= +\w+ +(?:insert|prefix|rewrite))`,
  'lb_policy(?= +(?:cookie|ip_hash|client_ip_hash))',
  'stickysession(?==)',
  // Kubernetes, ingress controllers, Istio, Envoy, Gateway API, Kong
  String.raw`session_?affinity(?="?\s*[:=]\s*["']?(?:client_?ip|\w*cookie|header|true|enabled))`,
  String.raw`affinity(?="?\s*:\s*["']?(?:cookie|sticky))`,
  String.raw`(?:upstream-hash-by|consistentHash|hash_policy|sessionPersistence|strongSessionAffinity)(?="?\s*:)`,
  String.raw`stateful_session\b`,
  String.raw`hash_on(?="?\s*[:=]\s*["']?(?:cookie|ip|header))`,
  // Cloud load balancers
  String.raw`stickiness(?=\.enabled(?:=|"?\s+Value:\s*["']?)true|\s*=?\s*\{(?![^}]{0,200}enabled\s*=\s*false))`,
  String.raw`cookie_based_affinity(?=\s*=\s*"Enabled)`,
];
/** What ripgrep looks for, since it has no look-ahead. */
export const stickyCue = String.raw`ip_hash|hash[ _-](?:"?\$|on\b|by\b|policy)|sticky(?:[ .](?:cookie|route|learn)|;|"?:|session=)|stickiness|stick (?:on|match|store)|balance (?:source|url)|cookie \w+ (?:insert|prefix|rewrite)|lb_policy|(?:session|based)_?affinity|affinity"?: *["']?(?:cookie|sticky)|consistentHash|sessionPersistence|stateful_session`;

/** The name of a setting that lists the request headers which may pass. */
export const allowListName =
  /(?:access-?control-?)?allow(?:ed)?[-_]?(?:request[-_]?)?headers|headers?[-_]?(?:allow|white)[-_]?list|headers_config|forwarded_values|WithHeaders/i;

export const retiredCode = /-32(?:002|042)\b/g;

/** Spring AI's settings for the old transport. */
export const oldTransportSetting =
  /^spring\.ai\.mcp\.(?:server\.(?:protocol=["']?sse\b|sse-(?:message-)?endpoint=)|client\.sse\.connections\..*url=)/i;
