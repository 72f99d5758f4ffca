import { expect, onTestFinished, test, vi } from "vitest";
import { connect, onDesk, quietly } from "./desk";

const { listen } = vi.hoisted(() => ({ listen: vi.fn() }));
vi.mock("@tauri-apps/api/event", () => ({ listen }));

const settled = () => new Promise((resolve) => setTimeout(resolve));

async function connected() {
  await connect();
  const tell = listen.mock.lastCall[1];
  const heard = [];
  onTestFinished(onDesk((event) => heard.push(event)));
  return { heard, announce: (payload) => tell({ payload }) };
}

function held() {
  const work = {};
  work.answer = quietly(new Promise((resolve, reject) => Object.assign(work, { resolve, reject })));
  return work;
}

test("events wait for all quiet work, and keep their order", async () => {
  const { heard, announce } = await connected();
  const first = held();
  announce("a");
  const second = held();
  announce("b");
  second.resolve(2);
  expect(await second.answer).toBe(2);
  await settled();
  expect(heard).toEqual([]);

  first.resolve(1);
  announce("c");
  await settled();
  expect(heard).toEqual(["a", "b", "c"]);
});

test("work that fails is reported, and loses no event", async () => {
  const { heard, announce } = await connected();
  const work = held();
  announce("a");
  work.reject(new Error("refused"));
  await expect(work.answer).rejects.toThrow("refused");
  announce("b");
  await settled();
  expect(heard).toEqual(["a", "b"]);
});
