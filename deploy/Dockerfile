FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/wordsite \
    && /opt/wordsite/bin/pip install --constraint /source/requirements.txt /source

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /var/lib/wordsite wordsite \
    && install -d -o wordsite -m 700 /var/lib/wordsite/backups
COPY --from=build /opt/wordsite /opt/wordsite
ENV PATH=/opt/wordsite/bin:$PATH WORDSITE_DATA=/var/lib/wordsite
USER wordsite
EXPOSE 8000
ENTRYPOINT ["wordsite"]
CMD ["serve", "--host", "0.0.0.0"]
