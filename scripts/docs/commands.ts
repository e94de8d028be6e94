import type { Command, Option } from "commander";
import { createProgram } from "@/cli/program";
import { getOrSet } from "@/lib/system/collections";
import { code, codeList, plain, table } from "./markdown";

/** Every command below `parent`, by the words that call it. */
export function commandsOf(parent: Command, prefix = ""): [name: string, command: Command][] {
  return parent.commands.flatMap((each): [string, Command][] => [
    [prefix + each.name(), each],
    ...commandsOf(each, `${prefix}${each.name()} `),
  ]);
}

function rowOf({ flags, description, argChoices, defaultValue, envVar, mandatory }: Option): string[] {
  const notes = [
    mandatory && "required",
    envVar && `or ${code(envVar)}`,
    typeof defaultValue === "string" && `default: ${code(defaultValue)}`,
  ].filter(Boolean);
  const usage = argChoices ? flags.replace(/<.*>/, argChoices.join("|")) : flags;
  return [code(usage), plain(description) + (notes.length ? ` (${notes.join("; ")})` : "")];
}

const optionTable = (rows: string[][]): string => (rows.length ? table(["Option", "Does"], rows) : "");

function sectionOf(name: string, command: Command, own: string[][]): string {
  const given = command.registeredArguments.map((argument) => {
    const word = argument.name().toUpperCase() + (argument.variadic ? "..." : "");
    return { word: argument.required ? word : `[${word}]`, help: plain(argument.description) };
  });
  const does = plain(command.description()).replace(/^./, (letter) => letter.toUpperCase());
  return [
    `### ${code([name, ...given.map(({ word }) => word)].join(" "))}`,
    [`${does}.`, ...given.map(({ word, help }) => `${code(word)}: ${help}.`)].join(" "),
    optionTable(own),
  ].join("\n\n");
}

/** An option that several commands have alike is stated once, under the names of those commands. */
export function commandReference(): string {
  const program = createProgram();
  const commands = commandsOf(program).filter(([, each]) => each.commands.length === 0 || each.options.length > 0);
  const takers = new Map<string, { row: string[]; names: string[] }>();
  for (const [name, command] of commands) {
    for (const row of command.options.map(rowOf)) {
      getOrSet(takers, row.join(), () => ({ row, names: [] })).names.push(name);
    }
  }
  const groups = new Map<string, string[][]>();
  for (const { row, names } of takers.values()) getOrSet(groups, codeList(names), () => []).push(row);
  const sections = commands.map(([name, command]) => sectionOf(name, command, groups.get(code(name)) ?? []));
  const shared = [...groups].filter(([names]) => names.includes(","));
  return [
    "## Commands",
    ...sections,
    "## Shared options",
    "For every command:",
    optionTable(program.options.map(rowOf)),
    ...shared.flatMap(([names, rows]) => [`For ${names}:`, optionTable(rows)]),
  ].join("\n\n");
}
