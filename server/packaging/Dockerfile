# From the top of the repository: docker build -f server/packaging/Dockerfile -t tugpond-server .
FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package tugpond-server \
    && strip target/release/tugpond-server \
    && mkdir /data

FROM debian:bookworm-slim
# For the certificate of a relay that --relay names.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /source/target/release/tugpond-server /usr/local/bin/
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV TUGPOND_STATE_DIR=/data
EXPOSE 7667/udp
HEALTHCHECK --interval=30s --timeout=5s CMD ["tugpond-server", "status", "127.0.0.1"]
ENTRYPOINT ["tugpond-server"]
