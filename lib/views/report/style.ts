export const REPORT_STYLE = `
:root { color-scheme: light dark; --ink: #1a1c1f; --ground: #fff; --rule: #bdbdb6; --line: #e2e2dd; --link: #0b5c97;
  --muted: #5a5f66; --warn: #775200; --tint: #fbf2d9; --good: #086a4c; --bad: #a8321a }
@media screen and (prefers-color-scheme: dark) { :root {
  --ink: #e8eaed; --ground: #15171a; --rule: #555a61; --line: #33373c; --link: #7ab8ec;
  --muted: #a5abb3; --warn: #e8c468; --tint: #332b14; --good: #4cc49a; --bad: #ee7b62 } }
body { margin: 0 auto; padding: 2rem 1rem 5rem; max-width: 62rem; color: var(--ink); background: var(--ground);
  font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.6rem }
h2 { margin: 3rem 0 1rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule); font-size: 1.2rem }
h3 { margin: 1.8rem 0 .5rem; font-size: 1rem }
a { color: var(--link) }
nav a { white-space: nowrap; margin-right: 1rem }
summary { padding: .3rem 0; cursor: pointer }
ul { margin: .3rem 0 1rem; padding: 0; list-style: none }
li { margin: .5rem 0; padding-left: .7rem; border-left: 3px solid var(--line) }
li.good { border-color: var(--good) }
li.bad { border-color: var(--bad) }
li.warn { border-color: #c99a2e }
.muted, figcaption, small { color: var(--muted) }
.simulated { padding: .5rem .8rem; border-radius: 6px; color: var(--warn); background: var(--tint) }
figure { margin: 1rem 0 2rem; break-inside: avoid }
figcaption { margin-top: .6rem; font-size: .85rem }
img { display: block; box-sizing: border-box; width: 100%; min-width: 34rem; max-width: 52rem; margin: 0 auto;
  padding: .6rem; border-radius: 6px; background: #fff }
.others { padding-left: 1rem }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: .85rem; font-variant-numeric: tabular-nums }
.paper-table { margin: 0 auto; border-block: 1.5px solid; overflow-wrap: normal }
.paper-table :is(td, th) { padding: .1rem .55rem; font-weight: normal; text-align: right; vertical-align: top }
.paper-table thead th { vertical-align: bottom }
.paper-table td { padding-left: .8rem; white-space: nowrap }
.paper-table tbody { border-top: 1px solid }
.paper-table .name { text-align: left; min-width: 6rem }
.paper-table .over div { border-bottom: 1px solid var(--rule); text-align: center }
.paper-table .title { font-style: italic }
.paper-table sup { display: inline-block; width: 0; line-height: 0 }
.diff { width: 100%; margin: .5rem 0 1.5rem; table-layout: fixed }
.diff :is(td, th) { padding: .3rem .6rem; border: 1px solid var(--line); text-align: left; vertical-align: top }
.diff small { display: block; font-weight: normal }
.diff .differs { background: var(--tint) }
`;
