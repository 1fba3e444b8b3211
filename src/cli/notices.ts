import { messageOf, UserError } from "../errors.js";
import { type Channels, sendNotices } from "../notify/notify.js";
import { issueOf } from "../run/marks.js";
import type { Run } from "../run/run.js";
import { warn } from "./notes.js";

export async function notifyFromHere(run: Run): Promise<void> {
  const mention: Channels["mention"] = async (people, notice, key) => {
    const issue = issueOf(run);
    if (issue === undefined) throw new UserError("a mention needs an issue or pull request, and this run has none");
    const [{ connectFromCheckout }, { postMention }] = await Promise.all([
      import("../github/local.js"),
      import("../notify/mention.js"),
    ]);
    await postMention(await connectFromCheckout(run.home.repo.root), issue, people, notice, key);
  };
  await sendNotices(run, { mention, warn }).catch((error: unknown) =>
    warn(`Could not send notices: ${messageOf(error)}`),
  );
}
