/** Return one from a route for a status other than the operation's first. */
export class Reply {
  constructor(status, body, headers = {}) {
    Object.assign(this, { status, body, headers });
  }
}

/** Ends a route with one of GitHub's errors. */
export function refuse(status, message, more = {}) {
  throw new Reply(status, { message, ...more });
}

export function found(thing) {
  return thing ?? refuse(404, "Not Found");
}

export function userJson(account) {
  return { login: account.login, id: account.id, type: account.type };
}

export function checkedBody(body) {
  if (body?.length > 65_536) refuse(422, "Validation Failed: body is too long (maximum is 65536 characters)");
  return body;
}
