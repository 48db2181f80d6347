import { expect, test } from "vitest";
import { resolveLogin } from "../src/neo4j/login.ts";

const uri = "neo4j://db.example";

test("options come before the URI, and the URI before the variables", () => {
  const env = { NEO4J_URI: uri, NEO4J_USER: "user", NEO4J_AUTH: "auth/a/b", NEO4J_DATABASE: "db", NEO4J_PASSWORD: "" };
  expect(resolveLogin({}, env)).toMatchObject({
    address: `${uri}:7687`,
    user: "user",
    password: "a/b",
    database: "db",
  });
  const fuller = { ...env, NEO4J_USERNAME: "name", NEO4J_PASSWORD: "variable" };
  expect(resolveLogin({}, fuller)).toMatchObject({ user: "name", password: "variable" });
  expect(resolveLogin({ uri: "bolt://u:p@h" }, fuller)).toMatchObject({ user: "u", password: "p" });
  const given = { user: "me", password: "mine", database: "other" };
  expect(resolveLogin({ uri: "bolt://u:p@h", ...given }, fuller)).toMatchObject(given);
  expect(resolveLogin({ uri }, { NEO4J_AUTH: "none" })).toMatchObject({ user: "neo4j", password: undefined });
});

test.each([
  ["a%40b%3A", "a@b:"],
  ["a@b/c#d?e:f", "a@b/c#d?e:f"],
  ["100%", "100%"],
])("the password %s is taken out of the URI", (written, password) => {
  expect(resolveLogin({ uri: `NEO4J+S://me:${written}@[::1]:9/?policy=eu` }, {})).toMatchObject({
    address: "neo4j+s://[::1]:9",
    host: "::1",
    query: "?policy=eu",
    password,
  });
});

test.each(["", "me:secret@h", "bolt://me:secret", "bolt://h:70000", "bolt://h/secret", "bolt://h?password=secret"])(
  "%j is refused without being repeated",
  (bad) => {
    expect(() => resolveLogin({ uri: bad }, { NEO4J_URI: uri })).toThrow(
      expect.objectContaining({ code: "usage", message: expect.not.stringContaining("secret") }),
    );
  },
);
