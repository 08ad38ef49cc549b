import httpx
import pytest


@pytest.fixture(scope="session")
def client(address):
    with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="session")
def ask(client):
    def ask(route, **body):
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return ask


@pytest.fixture(scope="session")
def refused(client):
    def refused(route, status=422, **body):
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code == status, response.text
        return "{field}: {message}".format(**response.json()["error"])

    return refused
