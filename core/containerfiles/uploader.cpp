#include "core/containerfiles/uploader.h"

#include "core/base/gzip.h"
#include "core/containerfiles/tarbatch.h"
#include "core/exec/containerscript.h"

#include <QQueue>

namespace Podhatch {

namespace {

constexpr qsizetype firstUploadPiece = qsizetype(1) << 20;
constexpr qsizetype smallestUploadPiece = qsizetype(256) << 10;
constexpr qsizetype largestUploadPiece = qsizetype(8) << 20;
constexpr qsizetype printedPiece = qsizetype(64) << 10;
constexpr qsizetype sliceSize = qsizetype(256) << 10;
constexpr qsizetype piecesAhead = 3;

} // namespace

// Cuts a file into pieces of about half a second. Each is checked by itself, and the next ones are on
// their way meanwhile.
class Uploader::Writer : public FileWriter
{
public:
    Writer(Uploader &uploader, QByteArray path, qint64 offset)
        : m_uploader(uploader)
        , m_shell(uploader.m_shell)
        , m_path(std::move(path))
        , m_offset(offset)
        , m_prints(!m_shell.has("dd") && !m_shell.has("head"))
        , m_pieceSize(m_prints ? printedPiece : firstUploadPiece)
    {
    }

    Result<Done> write(QByteArrayView bytes) override
    {
        while (!bytes.isEmpty()) {
            const qsizetype size = std::min(bytes.size(), m_pieceSize - m_piece.size());
            m_piece.append(bytes.first(size));
            bytes = bytes.sliced(size);
            if (Result<Done> sent = m_piece.size() < m_pieceSize ? Done() : sendPiece(); !sent)
                return sent;
        }
        return Done();
    }

    Result<Done> finish() override
    {
        const Result<Done> sent = m_piece.isEmpty() && m_offset > 0 ? Done() : sendPiece();
        return sent ? confirmAllBut(0) : sent;
    }

private:
    // A request that has not been answered yet.
    struct Sent
    {
        QByteArray checksum;
        qint64 onWire = 0;
    };

    Result<Done> sendPiece()
    {
        const QByteArray path = m_shell.operand(m_path);
        const QByteArray offset = QByteArray::number(std::exchange(m_offset, m_offset + m_piece.size()));
        if (m_prints) {
            const auto answer = m_shell.run({"print", {path, offset, escapedForPrintf(std::exchange(m_piece, {}))}},
                                            m_shell.cannotWrite(m_path));
            return answer ? Result(Done()) : answer.error();
        }

        if (!m_sinceStart.isValid())
            m_sinceStart.start();
        const Checksum::Kind check = m_uploader.m_checksum;
        const Result<qint64> onWire = m_uploader.send(
            {"write", {Checksum::tool(check), path, offset, QByteArray::number(m_piece.size())}}, m_piece);
        if (!onWire)
            return onWire.error();
        m_unconfirmed.enqueue({Checksum::of(check, m_piece), *onWire});
        // BusyBox's head reads past its count. And the first answer is what tells the link's speed.
        const bool mayRunAhead = m_shell.has("dd") && m_uploader.m_speed.bytesPerSecond() > 0;
        Result<Done> confirmed = confirmAllBut(mayRunAhead ? piecesAhead : 0);

        const double packing = double(m_piece.size()) / double(std::max<qint64>(*onWire, 1));
        m_pieceSize = qsizetype(std::clamp<double>(m_uploader.m_speed.bytesPerSecond() / 2 * packing,
                                                   smallestUploadPiece, largestUploadPiece));
        m_piece.resize(0);
        return confirmed;
    }

    Result<Done> confirmAllBut(qsizetype ahead)
    {
        while (m_unconfirmed.size() > ahead || (!m_unconfirmed.isEmpty() && m_shell.hasAnswer())) {
            const Sent sent = m_unconfirmed.dequeue();
            if (Result<Done> confirmed = m_uploader.confirm(m_path, sent.checksum); !confirmed)
                return confirmed;
            m_uploader.m_speed.record(m_confirmedOnWire += sent.onWire, m_sinceStart);
        }
        return Done();
    }

    Uploader &m_uploader;
    ContainerShell &m_shell;
    const QByteArray m_path;
    qint64 m_offset;
    const bool m_prints;
    qsizetype m_pieceSize;
    QByteArray m_piece;
    QQueue<Sent> m_unconfirmed;
    QElapsedTimer m_sinceStart;
    qint64 m_confirmedOnWire = 0;
};

std::unique_ptr<FileWriter> Uploader::write(const QByteArray &path, qint64 offset)
{
    return std::make_unique<Writer>(*this, path, offset);
}

Result<Done> Uploader::writeWithTar(const QByteArray &root, const QList<SmallFile> &files)
{
    const Result<QByteArray> archive = packFiles(files);
    return archive ? sendAndConfirm({"unpack", {m_shell.operand(root)}}, *archive, root) : archive.error();
}

Result<Done> Uploader::writeWithoutTar(const QByteArray &root, const QList<SmallFile> &files)
{
    QByteArrayList arguments{m_shell.operand(root)};
    QByteArray joined;
    for (const SmallFile &file : files) {
        arguments += {"./" + file.entry.name, QByteArray::number(file.content.size())};
        joined += file.content;
    }
    return sendAndConfirm({"scatter", arguments}, joined, root);
}

Result<qint64> Uploader::send(const FileHelper::Request &request, QByteArrayView bytes)
{
    const int level = m_shell.has("gzip") ? m_speed.gzipLevel() : 0;
    const QByteArray packed = level > 0 && LinkSpeed::shrinks(bytes) ? gzipped(bytes, level) : QByteArray();
    const QByteArrayView data = packed.isEmpty() ? bytes : packed;
    const QByteArrayList framing{packed.isEmpty() ? "" : "gzip", QByteArray::number(data.size())};
    m_shell.request({request.operation, framing + request.arguments});
    for (qsizetype at = 0; at < data.size(); at += sliceSize) {
        if (const Result<Done> sent = m_shell.send(data.sliced(at, std::min(sliceSize, data.size() - at))); !sent)
            return sent.error();
    }
    return qint64(data.size());
}

Result<Done> Uploader::confirm(const QByteArray &path, const QByteArray &checksum)
{
    const Result<FileHelper::Answer> answer = m_shell.answer();
    if (!answer)
        return answer.error();
    if (answer->failed)
        return m_shell.abandon(answer->error(m_shell.cannotWrite(path)));
    if (answer->checksum != checksum)
        return m_shell.abandon(m_shell.damaged(path));
    return Done();
}

Result<Done> Uploader::sendAndConfirm(const FileHelper::Request &request, QByteArrayView bytes, const QByteArray &path)
{
    QElapsedTimer sinceStart;
    sinceStart.start();
    const Result<qint64> onWire = send(request, bytes);
    Result<Done> confirmed = onWire ? confirm(path, {}) : onWire.error();
    if (confirmed)
        m_speed.record(*onWire, sinceStart);
    return confirmed;
}

} // namespace Podhatch
