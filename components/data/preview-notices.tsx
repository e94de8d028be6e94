"use client";

import type { ReactElement } from "react";
import { Code } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import type { UploadPreview } from "@/lib/actions/upload/plan";
import type { UploadProposal } from "@/lib/actions/upload/proposal";
import { foldedKey, mergedLabels } from "@/lib/study/labels";
import type { Correction } from "@/lib/study/upload";
import { describeNewFactor } from "@/lib/text/fields";
import { counted, formatList, shortList } from "@/lib/text/format";
import { describeLeftOut, describeReward } from "@/lib/text/proposal";
import type { Settings } from "./preview-settings";

/** What it says of the reward stays only while the preview is still of that reward. */
export function ProposalNotice({
  proposal,
  previewed,
}: {
  proposal: UploadProposal;
  previewed: Settings;
}): ReactElement {
  const { options, reward, leftOut } = proposal;
  const stands =
    !previewed.set.reward &&
    ["reward", "checks"].every((field) => (previewed.map[field] ?? "") === (options.map[field] ?? ""));
  return (
    <Notice tone="accent">
      <strong className="font-semibold">This is a proposal.</strong> The files were not recognised, so the field mapping
      below was guessed. {stands && `${describeReward(reward, previewed.shapes.reward_of || undefined)} `}
      {describeLeftOut(leftOut)}Check it before you import.
    </Notice>
  );
}

interface Props {
  preview: UploadPreview;
  moves: Correction[];
  settings: Settings;
  onSwitch(settings: Settings): void;
}

/** What importing would do besides adding the conditions shown. */
export function PreviewNotices({ preview, moves, settings, onSwitch }: Props): ReactElement {
  const existing = new Set(preview.existing?.map(foldedKey));
  const pooled = [...mergedLabels(moves), ...moves.map(({ to }) => to).filter((to) => existing.has(foldedKey(to)))];
  const pooledNames = [...new Set(pooled.map((labels) => `“${labels.interface}”`))];

  const newFactors = preview.kept.flatMap((field) => describeNewFactor(field) ?? []);

  const switchFor = (name: "keepEarlier" | "forget", label: string): ReactElement => (
    <label className="flex items-center gap-1.5">
      <input
        type="checkbox"
        checked={settings[name]}
        onChange={({ target }) => onSwitch({ ...settings, [name]: target.checked })}
      />
      {label}
    </label>
  );

  return (
    <>
      {newFactors.length > 0 && <Notice>{newFactors.join(" ")} You can pool over a factor under Factors.</Notice>}
      {pooledNames.length > 0 && (
        <Notice tone="warn">
          The labels of {shortList(pooledNames)} are also another run’s. Unless they are parts or repeats of one
          condition, change one of them.
        </Notice>
      )}
      {preview.copies > 0 && (
        <Notice>
          The experiment already has {counted(preview.copies, "log")} of these under another name. Each counts once.
        </Notice>
      )}
      {preview.uploadedBefore.length > 0 && (
        <Notice className="flex flex-wrap items-center justify-between gap-x-4">
          {settings.keepEarlier ? "This is added beside" : "This replaces"} the earlier upload of{" "}
          {formatList(preview.uploadedBefore)}.{switchFor("keepEarlier", "Keep both")}
        </Notice>
      )}
      {(preview.recalled.length > 0 || settings.forget) && (
        <Notice className="flex flex-wrap items-center justify-between gap-x-4">
          <span className="min-w-0 wrap-anywhere">
            {settings.forget ? (
              "The options that these logs were imported with are dropped."
            ) : (
              <>
                These logs keep the options that they were imported with: <Code>{preview.recalled.join(" ")}</Code>
              </>
            )}
          </span>
          {switchFor("forget", "Forget them")}
        </Notice>
      )}
    </>
  );
}
