# Pass flags to the game, the server or a tool with ARGS: make play ARGS="--players 2"

TARGET := $(or $(CARGO_TARGET_DIR),target)

# Cargo resolves Bevy's features anew for each choice of packages, and each choice builds it again.
# So there are two: everything, and everything that needs no graphics.
EVERYTHING := --locked --workspace
HEADLESS := --locked --workspace --exclude tugpond --no-default-features
SERVER := --locked --release --package tugpond-server

.PHONY: help play serve test lint compat fuzz bench soak solutions dist dist-server dist-arm dist-windows test-windows

help:
	@echo "make play         start the game"
	@echo "make serve        start a dedicated server"
	@echo "make test         run the tests"
	@echo "make lint         check formatting and run clippy"
	@echo "make compat       check against the release: its API, its tests and its binaries"
	@echo "make fuzz         fuzz the protocol and the level parser, a minute each"
	@echo "make bench        measure speed and bandwidth, beside the release"
	@echo "make soak         churn a real server with bots for ten minutes"
	@echo "make solutions    play every level's plan, and record its solution again"
	@echo "make dist         build release archives in dist/"
	@echo "make dist-server  build only the server's archive"
	@echo "make dist-arm     build the server's archive for 64-bit Arm Linux, and check it under QEMU"
	@echo "make dist-windows cross-build both archives for Windows"
	@echo "make test-windows build those, and run them under Wine"

play:
	@.ci/system-libraries build run
	cargo build $(EVERYTHING) --bin tugpond
	"$(TARGET)/debug/tugpond" $(ARGS)

serve:
	cargo run $(SERVER) -- $(ARGS)

# The tests run the real binaries, which Cargo would not build for another package.
test:
	@.ci/system-libraries build run test
	cargo build $(EVERYTHING) --bins
	cargo test $(EVERYTHING)

lint:
	@.ci/system-libraries build
	cargo fmt --all --check
	cargo clippy $(EVERYTHING) --all-targets -- -D warnings

compat:
	.ci/compat $(ARGS)

fuzz:
	.ci/fuzz $(ARGS)

bench:
	.ci/compat subject
	cargo bench $(HEADLESS) --bench bench -- $(ARGS)

soak:
	cargo build $(SERVER)
	cargo bench $(HEADLESS) --bench soak -- $(ARGS)

solutions:
	cargo build $(EVERYTHING) --bin record-solutions
	"$(TARGET)/debug/record-solutions" $(ARGS) assets/levels/[0-9]*.toml $(wildcard assets/levels/together/*.toml)

dist: dist-server
	@.ci/system-libraries build
	cargo build --locked --profile game --package tugpond
	.ci/package tugpond "$(TARGET)/game"

dist-server:
	cargo build $(SERVER)
	.ci/package tugpond-server "$(TARGET)/release"

dist-arm:
	cargo build $(SERVER)
	.ci/dist-arm "$(TARGET)/release/tugpond-server"

dist-windows:
	.ci/dist-windows

test-windows: dist-windows
	cargo build $(SERVER)
	.ci/test-windows "$(TARGET)/release/tugpond-server"
