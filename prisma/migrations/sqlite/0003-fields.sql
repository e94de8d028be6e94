-- Written by hand, because Prisma would drop what is renamed here.
-- Renaming first makes the foreign keys of other tables follow.
ALTER TABLE "Condition" RENAME TO "Run";
CREATE TABLE "new_Run" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "experimentId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "factors" TEXT NOT NULL,
    "pool" TEXT,
    "simulated" BOOLEAN NOT NULL,
    "decisions" TEXT,
    "hash" TEXT NOT NULL,
    CONSTRAINT "Run_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
-- json_patch leaves out the keys whose value is null.
INSERT INTO "new_Run"
SELECT "id", "experimentId", "run", "runName",
    json_patch('{}', json_object('benchmark', "benchmark", 'backend', "backend", 'source', "source",
        'library_size', CAST("librarySize" AS TEXT), 'interface', "interface")),
    "pool", "simulated",
    CASE WHEN "relabel" IS NOT NULL THEN json_array(json_object('when', json_object(), 'order', 0, 'labels', json_object(
        'benchmark', "relabel" ->> 'benchmark', 'backend', "relabel" ->> 'backend',
        'source', coalesce("relabel" ->> 'source', '-'),
        'library_size', coalesce(CAST("relabel" ->> 'librarySize' AS TEXT), '-'),
        'folder', '-', 'interface', "relabel" ->> 'interface'))) END,
    "hash"
FROM "Run";
DROP TABLE "Run";
ALTER TABLE "new_Run" RENAME TO "Run";
CREATE UNIQUE INDEX "Run_experimentId_hash_key" ON "Run"("experimentId", "hash");

ALTER TABLE "Episode" RENAME COLUMN "conditionId" TO "runId";
ALTER TABLE "Episode" RENAME COLUMN "contextTokens" TO "context_tokens";
ALTER TABLE "Episode" RENAME COLUMN "inputTokens" TO "input_tokens";
ALTER TABLE "Episode" RENAME COLUMN "outputTokens" TO "output_tokens";
ALTER TABLE "Episode" RENAME COLUMN "costUsd" TO "cost_usd";
ALTER TABLE "Episode" RENAME COLUMN "durationS" TO "duration_s";
ALTER TABLE "Episode" ADD COLUMN "content" REAL;
ALTER TABLE "Import" ADD COLUMN "optionsOrder" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Import" ADD COLUMN "home" TEXT;
ALTER TABLE "Log" ADD COLUMN "seed" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Log" ADD COLUMN "size" REAL;
ALTER TABLE "Log" ADD COLUMN "distinctive" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Log" ADD COLUMN "exported" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Log" ADD COLUMN "gone" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Log" ADD COLUMN "given" TEXT;
ALTER TABLE "Note" ADD COLUMN "anchor" TEXT;
ALTER TABLE "OutcomeBatch" ADD COLUMN "contents" BLOB;
ALTER TABLE "OutcomeBatch" RENAME COLUMN "conditionId" TO "runId";
ALTER TABLE "OutcomeBatch" ADD COLUMN "fieldLayout" TEXT;
ALTER TABLE "OutcomeBatch" ADD COLUMN "fieldCells" BLOB;
ALTER TABLE "OutcomeBatch" ADD COLUMN "fieldTexts" BLOB;
DROP INDEX "Episode_conditionId_idx";
CREATE INDEX "Episode_runId_idx" ON "Episode"("runId");
DROP INDEX "OutcomeBatch_conditionId_idx";
CREATE INDEX "OutcomeBatch_runId_idx" ON "OutcomeBatch"("runId");

CREATE TABLE "Extras" (
    "episodeId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "body" BLOB NOT NULL,
    CONSTRAINT "Extras_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "FieldSetting" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "experimentId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "fromFile" TEXT,
    CONSTRAINT "FieldSetting_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "FieldSetting_experimentId_key_key" ON "FieldSetting"("experimentId", "key");

-- A group's labels become its factors: text, with - for null.
UPDATE "Policy" SET "predictions" = (
    SELECT json_group_array(json_object(
        'factors', (
            SELECT json_group_object(replace(label.key, 'librarySize', 'library_size'), coalesce(CAST(label.value AS TEXT), '-'))
            FROM json_each(item.value, '$.labels') label),
        'choices', item.value -> 'choices'))
    FROM json_each("Policy"."predictions") item);

-- Labels that had outlived their episodes go to no other run.
UPDATE "Run" SET "decisions" = json_set("decisions", '$[0].witnesses', json_array())
WHERE "decisions" IS NOT NULL AND "id" NOT IN (SELECT "runId" FROM "OutcomeBatch");

-- No rules have this hash, so the next import reads each log again and adds the fields that were dropped.
UPDATE "Log" SET "labelling" = 'format 2', "seed" = "path",
    "distinctive" = "kept" >= 100 OR "id" IN (SELECT "logId" FROM "Episode" JOIN "Trajectory" ON "episodeId" = "id"),
    "exported" = "id" IN (SELECT "logId" FROM "Episode" WHERE "key" IN (SELECT "key" FROM "Episode" GROUP BY "key" HAVING count(*) > 1) AND "repeat" IS NOT NULL);

-- Outlines and the search index are made from the trajectories, and are built again under this format's rules.
DELETE FROM "Outline";
ALTER TABLE "Outline" DROP COLUMN "markers";
ALTER TABLE "Outline" ADD COLUMN "behaviours" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Note" ADD COLUMN "author" TEXT;
ALTER TABLE "Note" ADD COLUMN "comparison" TEXT;
ALTER TABLE "Note" ADD COLUMN "key" TEXT;
ALTER TABLE "Note" ADD COLUMN "kind" TEXT;
ALTER TABLE "Note" ADD COLUMN "quote" TEXT;

-- CreateTable
CREATE TABLE "Codebook" (
    "experimentId" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "causes" TEXT NOT NULL,

    PRIMARY KEY ("experimentId", "model"),
    CONSTRAINT "Codebook_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PaperSetting" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "experimentId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT,
    "fromFile" TEXT,
    CONSTRAINT "PaperSetting_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "PaperSetting_experimentId_kind_key_key" ON "PaperSetting"("experimentId", "kind", "key");
