# Built from the project's top folder; see compose.yaml.
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/rpbot && /opt/rpbot/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data rpbot \
    && install --directory --owner rpbot --group rpbot --mode 0700 /data
COPY --from=build /opt/rpbot /opt/rpbot
ENV PATH=/opt/rpbot/bin:$PATH RPBOT_HOME=/data PYTHONUNBUFFERED=1
USER rpbot
WORKDIR /data
VOLUME /data
EXPOSE 8750
ENTRYPOINT ["rpbot"]
# The container's own loopback cannot be published. compose.yaml keeps the port to the host's.
CMD ["run", "--desk-host", "0.0.0.0", "--desk-port", "8750"]
