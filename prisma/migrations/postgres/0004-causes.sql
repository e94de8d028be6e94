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
