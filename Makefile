# For OpenBench, which builds with `make -j EXE=NAME [EVALFILE=PATH]`. Everyone else needs only Cargo.
# A branch for SPSA sets FEATURES to `tune`.

EXE ?= plyad
FEATURES ?=
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	PLYAD_EVALFILE="$(abspath $(EVALFILE))" cargo build --release --features "$(FEATURES)" --target-dir target
	cp target/release/plyad$(SUFFIX) "$(EXE)$(SUFFIX)"
