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
