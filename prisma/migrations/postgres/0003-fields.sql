-- Written by hand, because Prisma would drop what is renamed here.
ALTER TABLE "Condition" RENAME TO "Run";
ALTER SEQUENCE "Condition_id_seq" RENAME TO "Run_id_seq";
ALTER INDEX "Condition_pkey" RENAME TO "Run_pkey";
ALTER INDEX "Condition_experimentId_hash_key" RENAME TO "Run_experimentId_hash_key";
ALTER TABLE "Run" RENAME CONSTRAINT "Condition_experimentId_fkey" TO "Run_experimentId_fkey";
ALTER TABLE "Run" RENAME COLUMN "run" TO "path";
ALTER TABLE "Run" RENAME COLUMN "runName" TO "name";
ALTER TABLE "Run" ADD COLUMN "factors" TEXT, ADD COLUMN "decisions" TEXT;
UPDATE "Run" SET
    "factors" = json_strip_nulls(json_build_object('benchmark', "benchmark", 'backend', "backend", 'source', "source",
        'library_size', "librarySize"::text, 'interface', "interface"))::text,
    "decisions" = CASE WHEN "relabel" IS NOT NULL THEN json_build_array(json_build_object('when', '{}'::json, 'order', 0, 'labels', json_build_object(
        'benchmark', "relabel"::json ->> 'benchmark', 'backend', "relabel"::json ->> 'backend',
        'source', coalesce("relabel"::json ->> 'source', '-'),
        'library_size', coalesce("relabel"::json ->> 'librarySize', '-'),
        'folder', '-', 'interface', "relabel"::json ->> 'interface')))::text END;
ALTER TABLE "Run" ALTER COLUMN "factors" SET NOT NULL, DROP COLUMN "benchmark", DROP COLUMN "backend",
    DROP COLUMN "source", DROP COLUMN "librarySize", DROP COLUMN "interface", DROP COLUMN "relabel";

ALTER TABLE "Episode" RENAME COLUMN "conditionId" TO "runId";
ALTER TABLE "Episode" RENAME COLUMN "contextTokens" TO "context_tokens";
ALTER TABLE "Episode" RENAME COLUMN "inputTokens" TO "input_tokens";
ALTER TABLE "Episode" RENAME COLUMN "outputTokens" TO "output_tokens";
ALTER TABLE "Episode" RENAME COLUMN "costUsd" TO "cost_usd";
ALTER TABLE "Episode" RENAME COLUMN "durationS" TO "duration_s";
ALTER TABLE "Episode" ADD COLUMN "content" DOUBLE PRECISION;
ALTER TABLE "Import" ADD COLUMN "optionsOrder" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Import" ADD COLUMN "home" TEXT;
ALTER TABLE "Log" ADD COLUMN "seed" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Log" ADD COLUMN "size" DOUBLE PRECISION;
ALTER TABLE "Log" ADD COLUMN "distinctive" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Log" ADD COLUMN "exported" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Log" ADD COLUMN "gone" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Log" ADD COLUMN "given" TEXT;
ALTER TABLE "Note" ADD COLUMN "anchor" TEXT;
ALTER TABLE "OutcomeBatch" ADD COLUMN "contents" BYTEA;
ALTER TABLE "OutcomeBatch" RENAME COLUMN "conditionId" TO "runId";
ALTER TABLE "OutcomeBatch" ADD COLUMN "fieldLayout" TEXT;
ALTER TABLE "OutcomeBatch" ADD COLUMN "fieldCells" BYTEA;
ALTER TABLE "OutcomeBatch" ADD COLUMN "fieldTexts" BYTEA;
ALTER INDEX "Episode_conditionId_idx" RENAME TO "Episode_runId_idx";
ALTER TABLE "Episode" RENAME CONSTRAINT "Episode_conditionId_fkey" TO "Episode_runId_fkey";
ALTER INDEX "OutcomeBatch_conditionId_idx" RENAME TO "OutcomeBatch_runId_idx";
ALTER TABLE "OutcomeBatch" RENAME CONSTRAINT "OutcomeBatch_conditionId_fkey" TO "OutcomeBatch_runId_fkey";

CREATE TABLE "Extras" (
    "episodeId" INTEGER NOT NULL,
    "body" BYTEA NOT NULL,

    CONSTRAINT "Extras_pkey" PRIMARY KEY ("episodeId"),
    CONSTRAINT "Extras_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "FieldSetting" (
    "id" SERIAL NOT NULL,
    "experimentId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "fromFile" TEXT,

    CONSTRAINT "FieldSetting_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "FieldSetting_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "FieldSetting_experimentId_key_key" ON "FieldSetting"("experimentId", "key");

-- A group's labels become its factors: text, with - for null.
UPDATE "Policy" SET "predictions" = (
    SELECT coalesce(json_agg(json_build_object(
        'factors', (
            SELECT coalesce(json_object_agg(replace(label.key, 'librarySize', 'library_size'), coalesce(label.value, '-')), '{}')
            FROM json_each_text(item.value -> 'labels') label),
        'choices', item.value -> 'choices') ORDER BY item.place), '[]')::text
    FROM json_array_elements("Policy"."predictions"::json) WITH ORDINALITY item(value, place));

-- Labels that had outlived their episodes go to no other run.
UPDATE "Run" SET "decisions" = jsonb_set("decisions"::jsonb, '{0,witnesses}', '[]')::text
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
ALTER TABLE "Note" ADD COLUMN     "author" TEXT,
ADD COLUMN     "comparison" TEXT,
ADD COLUMN     "key" TEXT,
ADD COLUMN     "kind" TEXT,
ADD COLUMN     "quote" TEXT;

-- CreateTable
CREATE TABLE "Codebook" (
    "experimentId" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "causes" TEXT NOT NULL,

    CONSTRAINT "Codebook_pkey" PRIMARY KEY ("experimentId","model")
);

-- AddForeignKey
ALTER TABLE "Codebook" ADD CONSTRAINT "Codebook_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- CreateTable
CREATE TABLE "PaperSetting" (
    "id" SERIAL NOT NULL,
    "experimentId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT,
    "fromFile" TEXT,

    CONSTRAINT "PaperSetting_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "PaperSetting_experimentId_kind_key_key" ON "PaperSetting"("experimentId", "kind", "key");

-- AddForeignKey
ALTER TABLE "PaperSetting" ADD CONSTRAINT "PaperSetting_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE;
