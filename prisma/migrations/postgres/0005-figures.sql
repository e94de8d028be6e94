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
