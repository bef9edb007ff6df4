"""Stand-ins for the SMS providers, set up by the recipes in the docs, and their SDKs as judges."""

import json
import os
import re
import subprocess
import time
from datetime import datetime
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from support.outbox import secret_file
from support.receiver import Answer
from support.stack import REPOSITORY

SECRET = "key/of+the=provider"


class Provider:
    def recipe(self, url, folder):
        path = str(secret_file(folder, SECRET))
        return f"{self._example().replace('/etc/seckill/sms.secret', path)}SeckillSmsUrl {url}"

    def judge(self, cases):
        """For each (our request, the SDK's arguments, the answer): see judge_sms.mjs."""
        given = {"provider": self.name, "secret": SECRET,
                 "account": re.search(r"SeckillSmsAccount (\S+)", self._example())[1],
                 "cases": [{"ours": as_json(ours), "call": call, "answer": vars(answer)}
                           for ours, call, answer in cases]}
        # With no proxy in its environment, an SDK stays on loopback.
        done = subprocess.run(["node", Path(__file__).with_name("judge_sms.mjs")], text=True,
                              input=json.dumps(given), capture_output=True, timeout=120,
                              env={"PATH": os.environ["PATH"]})
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def essence(self, request):
        """All that the provider acts on, however it is spelt."""
        headers = [request["headers"][name] for name in self.headers]
        return urlsplit(request["target"]).path, self.fields(request), headers

    def code_in(self, request):
        fields = self.fields(as_json(request))
        return re.search(r"\d{6}", str(fields[self.wording]))[0]

    def is_fresh(self, request, all_requests):
        """Whether the provider would not take it for a replay."""
        return True

    def _example(self):
        guide = (REPOSITORY / "docs/configuration.md").read_text()
        return re.search(rf"\n(SeckillSmsProvider {self.name}\n.*?)```", guide, re.DOTALL)[1]


def as_json(request):
    return {"target": request.target, "headers": request.headers, "body": request.body.decode()}


class Twilio(Provider):
    name, headers = "twilio", ["content-type"]
    taken, refused, throttled, broken = None, "21211", "20429", "20003"
    wording = "Body"

    def fields(self, request):
        return dict(parse_qsl(request["body"]))

    def call(self, kind, phone, values):
        body = {"code": "{}: your code is {}", "verification": "Your verification code is {}",
                "offer": "A unit is held for you. Pay by {1} to keep it. /pay"}[kind]
        return {"to": phone, "from": "+15005550006", "body": body.format(*values)}

    def answer(self, code, explanation):
        if code is None:
            return Answer(201, {"sid": "SM1", "status": "queued", "error_code": None})
        status = {self.throttled: 429, self.broken: 401}.get(code, 400)
        return Answer(status, {"code": int(code), "message": explanation, "status": status})


class Aliyun(Provider):
    name, headers = "aliyun", ["x-acs-action", "x-acs-version", "x-acs-content-sha256"]
    taken, refused = "OK", "isv.MOBILE_NUMBER_ILLEGAL"
    throttled, broken = "Throttling.User", "isv.AMOUNT_NOT_ENOUGH"
    wording = "TemplateParam"

    def is_fresh(self, request, all_requests):
        sent = datetime.strptime(request.headers["x-acs-date"], "%Y-%m-%dT%H:%M:%S%z")
        nonces = {each.headers["x-acs-signature-nonce"] for each in all_requests}
        return abs(time.time() - sent.timestamp()) < 300 and len(nonces) == len(all_requests)

    def fields(self, request):
        fields = dict(parse_qsl(urlsplit(request["target"]).query))
        return fields | {"TemplateParam": json.loads(fields["TemplateParam"])}

    def call(self, kind, phone, values):
        template, *names = {"code": ["SMS_100001", "item", "code"],
                            "verification": ["SMS_100002", "code"],
                            "offer": ["SMS_100003", "price", "time"]}[kind]
        return {"phoneNumbers": phone[1:], "signName": "好店", "templateCode": template,
                "templateParam": json.dumps(dict(zip(names, values)))}

    def answer(self, code, explanation):
        return Answer(400 if code == self.throttled else 200,
                      {"Code": code, "Message": explanation, "RequestId": "1"})


class Tencent(Provider):
    name, headers = "tencent", ["content-type", "x-tc-action", "x-tc-version", "x-tc-region"]
    taken, refused = "Ok", "FailedOperation.PhoneNumberInBlacklist"
    throttled, broken = "RequestLimitExceeded", "AuthFailure.SignatureFailure"
    wording = "TemplateParamSet"

    def is_fresh(self, request, all_requests):
        return abs(time.time() - int(request.headers["x-tc-timestamp"])) < 300

    def fields(self, request):
        return json.loads(request["body"])

    def call(self, kind, phone, values):
        template = {"code": "100001", "verification": "100002", "offer": "100003"}[kind]
        return {"PhoneNumberSet": [phone], "SmsSdkAppId": "1400000001", "SignName": "好店",
                "TemplateId": template, "TemplateParamSet": values}

    def answer(self, code, explanation):
        verdict = {"Code": code, "Message": explanation}
        is_general = code in (self.throttled, self.broken)
        response = {"Error": verdict} if is_general else {"SendStatusSet": [verdict]}
        return Answer(200, {"Response": response | {"RequestId": "1"}})
