"use client";

import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { useSetup } from "./setup";

/** The way out of a set-up that no control on the page can put right. */
export function StartAgain(): ReactElement {
  const { open } = useSetup();
  return <Button onClick={() => open({})}>Start again</Button>;
}
