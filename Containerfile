# An image of eso-sync. Build it beside the Linux archive of a release, or of `npm run pack:cli`:
#   docker build --file Containerfile --tag eso-sync .
FROM debian:13-slim
ARG TARGETARCH
ADD eso-sync_*_linux_${TARGETARCH}.tar.gz /opt/eso-sync/
ENV PATH=/opt/eso-sync:$PATH
USER 65532:65532
ENTRYPOINT ["eso-sync"]
