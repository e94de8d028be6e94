import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactElement, ReactNode } from "react";
import { preload } from "react-dom";
import { Providers } from "@/components/shell/providers";
import "./globals.css";
import { isReadOnly } from "./request";

const inter = new URL("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2", import.meta.url).pathname;

export const metadata: Metadata = {
  title: { default: "SkillAlign", template: "%s · SkillAlign" },
  icons: "/icon.svg",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  // The stylesheet would ask for it only after the page had been laid out in another font.
  preload(inter, { as: "font", type: "font/woff2", crossOrigin: "" });
  const theme = (await cookies()).get("skillalign_theme")?.value;
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers readOnly={isReadOnly()}>{children}</Providers>
      </body>
    </html>
  );
}
