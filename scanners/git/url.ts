const withScheme = /^(?:git\+)?(?:https?|ssh|git|file):\/\/\S/i;
/** `git@host:team/app`, or `host:team/app.git`. A single letter before the colon is a Windows drive. */
const scpLike = /^(?:[\w.-]+@\w[\w.-]*:[^:\s]\S*|\w[\w.-]+:[^:\s\\]\S*\.git)$/;

export function isGitUrl(text: string): boolean {
  return !text.startsWith('-') && (withScheme.test(text) || scpLike.test(text));
}

/** An SSH user name picks the account and is kept. Over HTTP the user name is often the token. */
export function withoutCredentials(url: string): string {
  return url
    .replace(/^([\w+]+:\/\/)([^/]*)@/, (_, scheme: string, user: string) =>
      /ssh/i.test(scheme) ? `${scheme}${user.split(':')[0]}@` : scheme,
    )
    .replace(/\?[^#]*/, '');
}
