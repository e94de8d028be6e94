import { expect, test } from "vitest";
import { imported } from "@/lib/testing/imported";
import { tau2Header, tau2Simulation } from "./sample";

test("reads the agent's side of a simulation, with its task, checks and costs", async () => {
  const messages = [
    { role: "assistant", content: "Hello." },
    {
      role: "user",
      content: null,
      tool_calls: [{ id: "u", name: "reboot", arguments: {} }],
      usage: { prompt_tokens: 99 },
    },
    { role: "tool", id: "u", requestor: "user", content: "Rebooted." },
    { role: "user", content: "No signal." },
    {
      role: "assistant",
      tool_calls: [{ id: "c", name: "line", arguments: {} }],
      usage: { prompt_tokens: 40, completion_tokens: 5 },
    },
    { role: "tool", id: "c", requestor: "assistant", content: "No such line.", error: true },
  ];
  const reward_info = {
    reward: 0.9999999,
    nl_assertions: [{ nl_assertion: "Is polite", met: true, justification: "Greets." }],
  };
  const { episodes, problems } = await imported({
    "hint/results.json": {
      simulations: [tau2Simulation("t", 1, { messages, reward_info, agent_cost: 0.03, duration: 12 })],
      ...tau2Header(),
      tasks: [{ id: "t", user_scenario: { instructions: { reason_for_call: "Get a signal." } } }],
    },
  });
  expect(problems).toEqual([]);
  expect(episodes).toMatchObject([
    {
      ...{ benchmark: "tau2-telecom", backend: "m-1", interface: "hint", task: "Get a signal.", reward: 1 },
      ...{ input_tokens: 40, output_tokens: 5, cost_usd: 0.03, duration_s: 12 },
      checks: [{ name: "Is polite", passed: true, evidence: "Greets." }],
      trajectory: [{ observation: "No signal." }, { tool: "line", observation: "No such line.", failed: true }],
    },
  ]);
});

test("only the agent's failures count against it", async () => {
  const ended = (task: string, reward: number | null, termination_reason: string) =>
    tau2Simulation(task, reward, { termination_reason });
  const simulations = [
    ended("a", null, "infrastructure_error"),
    ended("b", 0, "infrastructure_error"),
    ended("c", null, "max_steps"),
  ];
  const { report } = await imported({ "a.json": { simulations } });
  expect(report.conditions).toMatchObject([{ episodes: 3, unscored: 2 }]);
});

test("runs with other options are not pooled", async () => {
  const run = (max_steps: number) => ({ ...tau2Header({ max_steps }), simulations: [tau2Simulation("a", 1)] });
  const { report } = await imported({ "a.json": run(50), "b.json": run(200) }, { set: { interface: "hint" } });
  expect(report.conditions).toHaveLength(2);
});

test("a damaged info is named, and the episodes are kept", async () => {
  const whole = JSON.stringify({ ...tau2Header(), simulations: [tau2Simulation("t", 1)] });
  const { episodes, problems } = await imported({ "hint/results.json": whole.replace('"abc"', "abc") });
  expect(episodes).toMatchObject([{ task_id: "t", reward: 1 }]);
  expect(problems).toEqual([expect.stringMatching(/results.json: info: not valid JSON.*without their benchmark/)]);
});
