FROM python:3.13-slim
RUN pip install --no-cache-dir "uv>=0.14,<1" && useradd --create-home --uid 1000 chaikhana
WORKDIR /opt/chaikhana
COPY . .
RUN uv sync --locked --no-dev --no-editable --compile-bytecode --no-cache
ENV PATH="/opt/chaikhana/.venv/bin:$PATH"
USER 1000
ENTRYPOINT ["chaikhana"]
