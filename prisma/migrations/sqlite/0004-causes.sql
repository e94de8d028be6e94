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
