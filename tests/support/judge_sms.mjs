// Lets an SMS provider's own SDK judge a text. For each case of an Input, the SDK sends the same text
// to a server on loopback, which gives the stand-in's answer. Prints a Verdict for each.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";

/**
 * @typedef {{ target: string, headers: Record<string, string>, body: string }} Request
 * @typedef {{ ours: Request, call: object, answer: { status: number, json: unknown } }} Case
 * @typedef {{ provider: string, account: string, secret: string, cases: Case[] }} Input
 * @typedef {{ theirs: Request, code: string | null, authorization: string }} Verdict
 * @typedef {object} Sdk
 * @property {(call: object) => Promise<string | null>} send gives the code in a reply
 * @property {(ours: Request, theirs: Request) => string} authorize gives the header that ours needs
 */

const require = createRequire(import.meta.url);

/** @type {Input} */
const { provider, account, secret, cases } = JSON.parse(readFileSync(0, "utf8"));

/** @type {Record<string, (host: string) => Sdk>} */
const sdks = {
  twilio(host) {
    const client = require("twilio")(account, secret);
    client.api.baseUrl = `http://${host}`;
    return {
      send: async (call) => (await client.messages.create(call)).errorCode,
      authorize: (_, theirs) => theirs.headers.authorization,
    };
  },

  aliyun(host) {
    const { $OpenApiUtil, OpenApiUtil } = require("@alicloud/openapi-core");
    const { default: Client, SendSmsRequest } = require("@alicloud/dysmsapi20170525");
    const client = new Client(new $OpenApiUtil.Config({
      accessKeyId: account, accessKeySecret: secret, endpoint: host, protocol: "http",
    }));
    return {
      send: async (call) => (await client.sendSms(new SendSmsRequest(call))).body.code,
      authorize({ target, headers, body }) {
        const { pathname, searchParams } = new URL(target, `http://${headers.host}`);
        return OpenApiUtil.getAuthorization(
          { method: "POST", pathname, query: Object.fromEntries(searchParams), headers },
          "ACS3-HMAC-SHA256", createHash("sha256").update(body).digest("hex"), account, secret);
      },
    };
  },

  tencent(host) {
    const { default: Sign } = require("tencentcloud-sdk-nodejs-common/tencentcloud/common/sign");
    const client = new (require("tencentcloud-sdk-nodejs-sms").sms.v20210111.Client)({
      credential: { secretId: account, secretKey: secret },
      region: "ap-guangzhou",
      profile: { httpProfile: { endpoint: host, protocol: "http://" } },
    });
    return {
      send: async (call) => (await client.SendSms(call)).SendStatusSet[0].Code,
      authorize: ({ target, headers, body }) => Sign.sign3({
        url: `http://${headers.host}${target}`, payload: Buffer.from(body), service: "sms",
        timestamp: Number(headers["x-tc-timestamp"]), secretId: account, secretKey: secret,
        headers: { "Content-Type": headers["content-type"] },
      }),
    };
  },
};

/** @type {Request[]} */
const received = [];
const server = createServer(async (request, response) => {
  const { status, json } = cases[received.length].answer;
  received.push({ target: request.url, headers: request.headers, body: await text(request) });
  response.writeHead(status, { "Content-Type": "application/json", Connection: "close" });
  response.end(JSON.stringify(json));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const sdk = sdks[provider](`127.0.0.1:${server.address().port}`);

/** @type {Verdict[]} */
const verdicts = [];
for (const { ours, call } of cases) {
  const code = await sdk.send(call).catch((error) => String(error.code ?? error));
  const theirs = received[verdicts.length];
  verdicts.push({ theirs, code, authorization: sdk.authorize(ours, theirs) });
}
console.log(JSON.stringify(verdicts));
server.close();
