# Untested: no container engine has built this. See docs/hosting.md.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/turnkeeper \
    && /opt/turnkeeper/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/turnkeeper /opt/turnkeeper
RUN useradd --uid 1000 turnkeeper && install -d -o turnkeeper -m 700 /data
USER turnkeeper
ENV PATH=/opt/turnkeeper/bin:$PATH TURNKEEPER_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["turnkeeper"]
CMD ["serve", "--host", "0.0.0.0"]
