import { messageOf, UserError } from "../base/errors.js";
import { type Channels, sendNotices } from "../features/notify/notify.js";
import { issueOf } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { warn } from "./notes.js";

export async function notifyFromHere(run: Run): Promise<void> {
  const mention: Channels["mention"] = async (people, notice, key) => {
    const issue = issueOf(run);
    if (issue === undefined) throw new UserError("a mention needs an issue or pull request, and this run has none");
    const [{ connectFromCheckout }, { postMention }] = await Promise.all([
      import("../clients/github/local.js"),
      import("../features/notify/mention.js"),
    ]);
    await postMention(await connectFromCheckout(run.environment.repo.root), issue, people, notice, key);
  };
  await sendNotices(run, { mention, warn }).catch((error: unknown) =>
    warn(`Could not send notices: ${messageOf(error)}`),
  );
}
