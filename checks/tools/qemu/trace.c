// A QEMU plugin that sums up each marked region of a program with one thread.
//
// A marker (`yield` on aarch64, `sev` in Thumb) opens a region, and the next one closes it. The plugin
// then writes a line to the file named by `out=`: the number of instructions, a hash of the address
// of every block that ran, and, with `addresses=on`, a hash of every address that was read or written.

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Debian ships no header for plugins. These declarations hold for QEMU 7.2 to 9.0.
struct block;
struct instruction;
size_t qemu_plugin_tb_n_insns(const struct block *);
uint64_t qemu_plugin_tb_vaddr(const struct block *);
struct instruction *qemu_plugin_tb_get_insn(const struct block *, size_t index);
const void *qemu_plugin_insn_data(const struct instruction *);
size_t qemu_plugin_insn_size(const struct instruction *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int flags, void *);
void qemu_plugin_register_vcpu_insn_exec_cb(
    struct instruction *, void (*)(unsigned, void *), int flags, void *);
void qemu_plugin_register_vcpu_mem_cb(
    struct instruction *, void (*)(unsigned, uint32_t, uint64_t, void *), int flags, int kinds, void *);
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };
int qemu_plugin_version = 1;

struct block_summary {
    uint64_t address, instructions;
};

static struct {
    uint64_t instructions, flow, addresses;
} region;
static bool is_open, hashes_addresses;
static FILE *output;

// For a fixed value this permutes the hashes, so one difference cannot vanish.
static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

static void on_block(unsigned cpu, void *data) {
    const struct block_summary *block = data;
    region.instructions += block->instructions;
    region.flow = mix(region.flow, block->address);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
    region.addresses = mix(region.addresses, address);
}

static void on_marker(unsigned cpu, void *data) {
    if (is_open) {
        fprintf(output, "%" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", region.instructions, region.flow,
                region.addresses);
        fflush(output);
    }
    is_open = !is_open;
    memset(&region, 0, sizeof region);
}

static bool is_marker(const struct instruction *instruction) {
    const void *bytes = qemu_plugin_insn_data(instruction);
    size_t size = qemu_plugin_insn_size(instruction);
    return (size == 4 && !memcmp(bytes, "\x3F\x20\x03\xD5", 4)) || (size == 2 && !memcmp(bytes, "\x40\xBF", 2));
}

static void on_translation(uint64_t plugin, struct block *block) {
    struct block_summary *summary = malloc(sizeof *summary);
    if (!summary) abort();
    *summary = (struct block_summary){qemu_plugin_tb_vaddr(block), qemu_plugin_tb_n_insns(block)};
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, summary);
    for (size_t index = 0; index < summary->instructions; index++) {
        struct instruction *instruction = qemu_plugin_tb_get_insn(block, index);
        if (is_marker(instruction)) {
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_marker, NO_REGISTERS, NULL);
        } else if (hashes_addresses) {
            qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES, NULL);
        }
    }
}

int qemu_plugin_install(uint64_t plugin, const void *machine, int count, char **options) {
    for (int index = 0; index < count; index++) {
        if (!strncmp(options[index], "out=", 4)) output = fopen(options[index] + 4, "w");
        hashes_addresses |= !strcmp(options[index], "addresses=on");
    }
    if (!output) {
        fputs("the trace plugin needs out=FILE, a file that it can write\n", stderr);
        return 1;
    }
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
    return 0;
}
