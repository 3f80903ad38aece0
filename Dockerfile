FROM python:3.11-slim-bookworm AS build
COPY --from=node:22-bookworm-slim /usr/local /opt/node
ENV PATH=$PATH:/opt/node/bin
COPY . /source
RUN python -m venv /opt/rollwire \
    && /opt/rollwire/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
RUN useradd --system --create-home rollwire && install --directory --owner rollwire /data
COPY --from=build /opt/rollwire /opt/rollwire
ENV PATH=/opt/rollwire/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ROLLWIRE_HOST=0.0.0.0 \
    ROLLWIRE_PORT=8000 \
    ROLLWIRE_DATA=/data
USER rollwire
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=10s \
    CMD ["python", "-c", "import os, urllib.request; urllib.request.urlopen('http://127.0.0.1:' + os.environ['ROLLWIRE_PORT'] + '/healthz')"]
ENTRYPOINT ["rollwire"]
CMD ["serve"]
