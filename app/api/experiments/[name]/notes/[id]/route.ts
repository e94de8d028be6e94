import { experimentRoute, jsonBody } from "@/app/request";
import { editNote, removeNote } from "@/lib/actions/notes";

/** Replaces `{tags, text}`. With `previous: {text, tags}`, answers 409 and the `note` if it has changed. */
export const PUT = experimentRoute(async ({ experiment, params, request }) => {
  const { saved, note } = await editNote(experiment, params.id, await jsonBody(request));
  if (saved) return null;
  return Response.json({ error: "This note has been changed since the edit began.", note }, { status: 409 });
});

/** Removes a note, and gives the body that would post it again. */
export const DELETE = experimentRoute(({ experiment, params }) => removeNote(experiment, params.id));
