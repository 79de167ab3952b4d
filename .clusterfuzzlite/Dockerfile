FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends libfmt-dev nlohmann-json3-dev ninja-build zip
COPY . $SRC/duckchess
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/duckchess
