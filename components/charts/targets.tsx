"use client";

import { clsx } from "clsx";
import { useMemo, useState, type ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { Link } from "@/components/ui/link";
import { ownPart } from "@/lib/charts/layout/nearest";
import type { Box, Scene, Target } from "@/lib/charts/layout/scene";

const isMarker = ({ width, height }: Box): boolean => width === height;

const TIP_WIDTH = 270;
const TIP_ROOM = 130;

function Tooltip({
  target: { box, title, facts, link, action = "Click to see the tasks" },
  scene,
}: {
  target: Target;
  scene: Scene;
}): ReactElement {
  const left = Math.max(0, Math.min(box.x + box.width / 2 - TIP_WIDTH / 2, scene.width - TIP_WIDTH));
  const place = box.y > TIP_ROOM ? { bottom: scene.height - box.y + 4 } : { top: box.y + box.height + 4 };
  return (
    <div
      aria-hidden
      style={{ left, width: TIP_WIDTH, ...place }}
      className="pointer-events-none absolute z-10 flex justify-center"
    >
      <div className="panel px-2.5 py-1.5 text-xs leading-relaxed wrap-anywhere tabular-nums shadow-lg">
        <p className="font-semibold">{title}</p>
        {facts.map((fact) => (
          <p key={fact}>{fact}</p>
        ))}
        {link && <p className="text-muted">{action}</p>}
      </div>
    </div>
  );
}

/**
 * Ordinary links over a chart's marks, so that the keyboard and screen readers reach them, with one tooltip. Where
 * markers crowd, each link is cut to the ground that is nearest to its own.
 */
export function Targets({ scene }: { scene: Scene }): ReactElement {
  const links = useLinks();
  const [active, setActive] = useState<number | null>(null);
  const clips = useMemo(() => {
    const markers = scene.targets.map(({ box }) => box).filter(isMarker);
    return scene.targets.map(({ box }) => {
      const part = isMarker(box) ? ownPart(box, markers) : null;
      return part && `polygon(${part.map(([x, y]) => `${x - box.x}px ${y - box.y}px`).join(",")})`;
    });
  }, [scene]);
  const hide = (): void => setActive(null);
  const shown = active === null ? undefined : scene.targets[active];
  return (
    <div onKeyDown={(event) => event.key === "Escape" && hide()}>
      {scene.targets.map(({ box, title, facts, link }, at) => {
        const show = (): void => setActive(at);
        const props = {
          "aria-label": [title, ...facts].join(". "),
          style: { left: box.x, top: box.y, width: box.width, height: box.height, clipPath: clips[at] ?? undefined },
          className: clsx(
            "absolute hover:bg-ink/8 focus-visible:[clip-path:none]!",
            isMarker(box) ? "rounded-full" : "rounded-sm",
          ),
          onPointerEnter: show,
          onFocus: show,
          onPointerLeave: hide,
          onBlur: hide,
        };
        return link ? (
          <Link key={at} href={links.page(link.page, link.query)} {...props} />
        ) : (
          <span key={at} role="img" {...props} />
        );
      })}
      {shown && <Tooltip target={shown} scene={scene} />}
    </div>
  );
}
