import { expect, test } from 'vitest';
import { analyse, markedAndFound } from './support.ts';

const samples = {
  'nginx.conf': `http {
  upstream by_session {
    hash $http_mcp_session_id consistent; # => sessions sticky-routing
  }
  upstream agents {
    ip_hash; # => sticky-routing
  }
  upstream shop {
    ip_hash;
  }
  server {
    # proxy_set_header Mcp-Session-Id $http_mcp_session_id;
    location /mcp {
      proxy_pass http://agents;
      add_header Access-Control-Allow-Headers "Content-Type, Authorization"; # => header-allow-list
    }
    location /v2/mcp {
      add_header Access-Control-Allow-Headers "Content-Type, Mcp-Method, Mcp-Name";
    }
    location /shop {
      proxy_pass http://shop;
      add_header Access-Control-Allow-Headers "Content-Type, Authorization";
    }
  }
}`,
  'haproxy.cfg': `frontend web
  use_backend tools if { path_beg /mcp }
backend tools
  balance source # => sticky-routing
backend second
  stick on req.hdr(Mcp-Session-Id) # => sessions sticky-routing
backend shop
  cookie SERVER insert indirect`,
  Caddyfile: `example.com {
  handle /mcp* {
    reverse_proxy one:8080 two:8080 {
      lb_policy cookie # => sticky-routing
    }
  }
  reverse_proxy /agents/* one:8080 two:8080 {
    lb_policy header Mcp-Session-Id # => sessions sticky-routing
  }
  reverse_proxy /v2/mcp one:8080 two:8080 {
    lb_policy round_robin
  }
  handle /shop* {
    reverse_proxy three:8080 four:8080 {
      lb_policy ip_hash
    }
  }
}`,
  'httpd.conf': `<VirtualHost *:443>
  <Proxy "balancer://mcp">
    ProxySet stickysession=ROUTEID # => sticky-routing
  </Proxy>
  <Proxy "balancer://shop">
    ProxySet stickysession=ROUTEID
  </Proxy>
  <Location "/mcp">
    Header always set Access-Control-Allow-Headers "Content-Type, Authorization" # => header-allow-list
  </Location>
</VirtualHost>`,
  'kong.yml': `_format_version: "3.0"
upstreams:
  - name: agents
    hash_on: header # => sticky-routing
    hash_on_header: Mcp-Session-Id # => sessions sticky-routing
  - name: quotes-mcp
    hash_on: cookie # => sticky-routing
  - name: orders-mcp
    hash_on: none
  - name: shop
    hash_on: cookie`,
  'cluster.yaml': `kind: Service
metadata:
  name: quotes-mcp
spec:
  sessionAffinity: ClientIP # => sticky-routing
---
kind: Service
metadata:
  name: shop
spec:
  sessionAffinity: ClientIP
---
kind: Service
metadata:
  name: orders-mcp
spec:
  sessionAffinity: None
---
kind: DestinationRule
spec:
  trafficPolicy:
    loadBalancer:
      consistentHash:
        httpHeaderName: mcp-session-id # => sessions sticky-routing
---
kind: Ingress
metadata:
  annotations:
    nginx.ingress.kubernetes.io/affinity: "cookie" # => sticky-routing
    nginx.ingress.kubernetes.io/cors-allow-headers: "Authorization,Content-Type" # => header-allow-list
spec:
  rules:
    - http:
        paths:
          - path: /mcp`,
  'envoy.yaml': `routes:
- match: { prefix: /mcp }
  cors:
    allow_headers: "*"
- match: { prefix: /old/mcp }
  allowed_headers: # => header-allow-list
    patterns:
    - exact: authorization
  route:
    hash_policy: # => sticky-routing
    - cookie: { name: replica }`,
  'main.tf': `resource "aws_lb_target_group" "mcp" {
  stickiness { # => sticky-routing
    type = "lb_cookie"
  }
}
resource "aws_lb_target_group" "mcp_next" {
  stickiness {
    enabled = false
  }
}
variable "header" {
  description = "Once held Mcp-Session-Id"
}`,
  'policy.xml': `<policies>
  <!-- Mcp-Session-Id -->
  <rate-limit-by-key counter-key="@(context.Request.Headers["Mcp-Session-Id"])" /> <!-- => sessions -->
</policies>`,
  'alerts.yml': `groups:
  - rules:
      - alert: MissingResources
        expr: rate(mcp_errors_total{code="-32002"}[5m]) > 1 # => retired-error-codes
        annotations:
          description: |
            Many replies have code -32002.
      - alert: BadParameters
        expr: rate(mcp_errors_total{code="-32602"}[5m]) > 1`,
  'application.yml': `spring:
  ai:
    mcp:
      server:
        protocol: SSE # => http-sse`,
};

test.each(Object.entries(samples))('finds the rules that break in %s', async (path, text) => {
  const { marked, found } = await markedAndFound(path, text);
  expect(found).toEqual(marked);
});

test('a rule is marked as configuration, in a file with no extension too', async () => {
  const { usages } = await analyse({ 'nginx/sites-enabled/default': 'hash $http_mcp_session_id;' });
  expect(usages).toMatchObject([{ context: 'config' }, { context: 'config' }]);
});
