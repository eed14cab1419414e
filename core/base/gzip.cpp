#include "core/base/gzip.h"

#include "core/base/tr.h"

#define ZLIB_CONST
#include <zlib.h>

namespace Podhatch {

namespace {

constexpr int gzipWindow = MAX_WBITS + 16;

void setInput(z_stream &stream, QByteArrayView bytes)
{
    stream.next_in = reinterpret_cast<const Bytef *>(bytes.data());
    stream.avail_in = uInt(bytes.size());
}

void setOutput(z_stream &stream, QByteArray &room)
{
    stream.next_out = reinterpret_cast<Bytef *>(room.data());
    stream.avail_out = uInt(room.size());
}

} // namespace

QByteArray gzipped(QByteArrayView bytes, int level)
{
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, gzipWindow, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        qBadAlloc();
    QByteArray packed(qsizetype(deflateBound(&stream, uLong(bytes.size()))), Qt::Uninitialized);
    setInput(stream, bytes);
    setOutput(stream, packed);
    deflate(&stream, Z_FINISH);
    packed.truncate(qsizetype(stream.total_out));
    deflateEnd(&stream);
    return packed;
}

Gunzip::Gunzip(Sink sink)
    : m_sink(std::move(sink))
    , m_stream(std::make_unique<z_stream>())
    , m_block(qsizetype(256) << 10, Qt::Uninitialized)
{
    if (inflateInit2(m_stream.get(), gzipWindow) != Z_OK)
        qBadAlloc();
}

Gunzip::~Gunzip()
{
    inflateEnd(m_stream.get());
}

Result<Done> Gunzip::add(QByteArrayView packed)
{
    setInput(*m_stream, packed);
    for (bool more = !packed.isEmpty(); more;
         more = m_stream->avail_in > 0 || (m_stream->avail_out == 0 && !m_complete)) {
        setOutput(*m_stream, m_block);
        const int status = m_complete ? Z_DATA_ERROR : inflate(m_stream.get(), Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return Error(Error::Kind::Damaged, Tr::tr("Compressed data arrived damaged."));
        m_complete = status == Z_STREAM_END;
        if (Result<Done> taken = m_sink(QByteArrayView(m_block).chopped(m_stream->avail_out)); !taken)
            return taken;
    }
    return Done();
}

} // namespace Podhatch
