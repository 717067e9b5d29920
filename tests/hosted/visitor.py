"""A client of the proxy, with cookies and a loopback address of its own."""

import ssl
from http.client import HTTPSConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


class Visitor:
    def __init__(self, nginx, address="127.0.0.1"):
        self.nginx, self.address = nginx, address
        self.cookies = SimpleCookie()
        self.get("/account/sign-in/")

    def start(self, method, path, body=None, headers=None):
        connection = HTTPSConnection(
            "127.0.0.1",
            self.nginx.port,
            timeout=90,
            source_address=(self.address, 0),
            context=ssl.create_default_context(cafile=self.nginx.certificate),
        )
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        usual = {"Cookie": cookies, "Connection": "close"}
        connection.request(method, path, body, usual | (headers or {}))
        return connection

    def open(self, *request):
        response = self.start(*request).getresponse()
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        return response

    def send(self, *request):
        with self.open(*request) as response:
            response.text = response.read().decode()
        return response

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers)

    def post(self, path, fields, headers=None):
        usual = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": f"https://127.0.0.1:{self.nginx.port}",
            "X-CSRFToken": self.cookies["csrftoken"].value,
        }
        body = fields if isinstance(fields, bytes) else urlencode(fields)
        return self.send("POST", path, body, usual | (headers or {}))

    def sign_in(self, username, password, headers=None):
        fields = {"username": username, "password": password}
        return self.post("/account/sign-in/", fields, headers).status

    def upload(self, path, picture):
        body = encode_multipart(BOUNDARY, {"picture": SimpleUploadedFile("a.png", picture)})
        return self.post(path, body, {"Content-Type": MULTIPART_CONTENT, "HX-Request": "true"})
