#include <bit>

#include "binding.hpp"

namespace longbar::python {

namespace {

constexpr std::size_t kLeastReusedBytes = std::size_t{64} << 10;
constexpr std::size_t kMostReusedBytes = std::size_t{16} << 20;
constexpr std::size_t kMostKeptBytes = 4 * kMostReusedBytes;
constexpr std::size_t kMostKeptBlocks = 16;

struct Block {
    std::size_t bytes;
    nb::handle array;  // which this keeps alive
};

// The GIL guards these. Calling numpy.empty takes a third of the time of handing NumPy our own memory.
nb::handle numpy_empty;
nb::handle numpy_ndarray;
std::vector<Block> kept_blocks;  // the newest last

// The allocator gives large blocks back to the system, and touching fresh pages can take longer than a whole step. So
// the last few are kept, and one is used again once no array refers to it.
nb::object unused_block(std::size_t least_bytes) {
    const std::size_t grain = std::bit_floor(least_bytes) / 16;
    const std::size_t bytes = (least_bytes + grain - 1) / grain * grain;
    for (const Block& block : kept_blocks) {
        if (block.bytes == bytes && Py_REFCNT(block.array.ptr()) == 1) return nb::borrow(block.array);
    }
    nb::object array = numpy_empty(bytes, "B");
    kept_blocks.push_back({bytes, array.inc_ref()});
    std::size_t total = 0;
    for (const Block& block : kept_blocks) total += block.bytes;
    while (total > kMostKeptBytes || kept_blocks.size() > kMostKeptBlocks) {
        const Block oldest = kept_blocks.front();
        kept_blocks.erase(kept_blocks.begin());
        total -= oldest.bytes;
        oldest.array.dec_ref();
    }
    return array;
}

}  // namespace

void import_numpy() {
    const nb::module_ numpy = nb::module_::import_("numpy");
    numpy_empty = nb::object(numpy.attr("empty")).release();
    numpy_ndarray = nb::object(numpy.attr("ndarray")).release();
}

nb::object empty_array(Dimensions shape, const char* dtype, std::size_t item_bytes, void*& values) {
    const auto sizes = std::span(shape).subspan(*shape.begin() == kAlone ? 1 : 0);
    const nb::object tuple = nb::steal(PyTuple_New(std::ssize(sizes)));
    std::size_t bytes = item_bytes;
    for (int index = 0; index < std::ssize(sizes); ++index) {
        PyTuple_SetItem(tuple.ptr(), index, PyLong_FromSize_t(sizes[index]));
        bytes *= sizes[index];
    }
    nb::object array = bytes >= kLeastReusedBytes && bytes <= kMostReusedBytes
                           ? numpy_ndarray(tuple, dtype, unused_block(bytes))
                           : numpy_empty(tuple, dtype);
    Py_buffer buffer;
    if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) throw nb::python_error();
    values = buffer.buf;
    PyBuffer_Release(&buffer);
    return array;
}

}  // namespace longbar::python
