#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <functional>
#include <memory>

struct z_stream_s;

namespace Podhatch {

QByteArray gzipped(QByteArrayView bytes, int level);

// Unpacks a gzip stream as it arrives, in flat memory however well it is packed.
class Gunzip
{
public:
    using Sink = std::function<Result<Done>(QByteArrayView)>;

    explicit Gunzip(Sink sink);
    ~Gunzip();
    Q_DISABLE_COPY_MOVE(Gunzip)

    Result<Done> add(QByteArrayView packed);
    bool isComplete() const { return m_complete; }

private:
    Sink m_sink;
    std::unique_ptr<z_stream_s> m_stream;
    QByteArray m_block;
    bool m_complete = false;
};

} // namespace Podhatch
