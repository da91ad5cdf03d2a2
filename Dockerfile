# The full image has a C compiler, so the engine is compiled. See docs/deployment.md.
FROM python:3.11-bookworm AS build
COPY . /src
RUN python -m venv /opt/merlion && /opt/merlion/bin/pip install --no-cache-dir "/src[cluster]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/merlion /opt/merlion
RUN useradd --uid 10001 merlion && install -d -o merlion -m 700 /data
ENV PATH=/opt/merlion/bin:$PATH MERLION_IN_CONTAINER=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 11111
ENTRYPOINT ["merlion", "serve", "--host", "0.0.0.0"]
