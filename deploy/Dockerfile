FROM python:3.13-slim
RUN pip install --no-cache-dir uv && useradd --create-home chaikhana
WORKDIR /opt/chaikhana
COPY . .
RUN uv sync --locked --no-dev --no-editable --compile-bytecode --no-cache
ENV PATH="/opt/chaikhana/.venv/bin:$PATH"
USER chaikhana
ENTRYPOINT ["chaikhana"]
