#include "core/files/filehelper.h"

#include "core/base/containerscript.h"
#include "core/base/text.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype bufferedAhead = qsizetype(1) << 20;
constexpr qsizetype maximumOutput = qsizetype(256) << 20;
constexpr qsizetype maximumReport = qsizetype(512) << 10;

QByteArray argumentLine(const QByteArray &argument)
{
    const auto isSafe = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '\\'; };
    if (std::all_of(argument.cbegin(), argument.cend(), isSafe))
        return '=' + argument + '\n';
    QByteArray line = "%";
    for (const char byte : argument)
        line += isSafe(byte) ? QByteArray(1, byte) : "\\0" + QByteArray::number(uchar(byte), 8).rightJustified(3, '0');
    return line + '\n';
}

} // namespace

FileHelper::FileHelper(const ClusterPtr &cluster, const ContainerRef &container, const Worker &worker)
    : m_worker(worker)
    , m_id(randomToken())
    , m_stream(cluster, {container, {"sh", "-s", m_id}, true})
{
    QObject::connect(&m_stream, &ExecStream::started, &m_stream, [this](bool canCloseInput) {
        m_started = true;
        m_canCloseInput = canCloseInput;
    });
    QObject::connect(&m_stream, &ExecStream::output, &m_stream, [this](const QByteArray &bytes) {
        if (m_ended)
            return;
        m_buffer += bytes;
        m_stream.setPaused(m_buffer.size() >= bufferedAhead);
    });
    QObject::connect(&m_stream, &ExecStream::errorOutput, &m_stream, [this](const QByteArray &bytes) {
        m_shellErrors = QByteArray(m_shellErrors + bytes).right(1000);
    });
    QObject::connect(&m_stream, &ExecStream::exited, &m_stream, [this, container](int status) {
        m_gone = true;
        m_ended.emplace(Error::Kind::ConnectionLost,
                        Tr::tr("The shell in %1 ended with status %2; the container may have stopped.")
                            .arg(container.text(), QString::number(status)),
                        withoutEscapes(m_shellErrors));
    });
    QObject::connect(&m_stream, &ExecStream::failed, &m_stream, [this, container](const Error &error) {
        m_gone = true;
        m_ended = error;
        if (error.kind == Error::Kind::MissingTool)
            m_ended->message = Tr::tr("The container %1 has no shell (sh), which browsing and copying its files needs.")
                                   .arg(container.text());
        else if (error.kind == Error::Kind::ConnectionLost)
            m_ended->advice.clear();
    });
    m_stream.write(containerScript(u"files.sh"_s));
}

FileHelper::~FileHelper()
{
    if (!m_started || m_gone)
        return;
    // Without a way to close its input, the helper notices when the connection goes.
    const bool inStep = !m_busy && !m_ended;
    if (inStep)
        request("quit", {});
    m_stream.closeInput();
    m_ended = Worker::cancelledError();
    m_stream.setPaused(false);
    if (m_mustAwaitCleanup && (inStep || m_canCloseInput))
        Worker::waitAtMost(std::chrono::seconds(5), [this] { return m_gone; });
}

Result<FileHelper::Answer> FileHelper::call(const QByteArray &operation, const QByteArrayList &arguments,
                                            const FileSession::Sink &sink)
{
    request(operation, arguments);
    return answer(sink);
}

void FileHelper::request(const QByteArray &operation, const QByteArrayList &arguments)
{
    if (m_ended)
        return;
    QByteArray text = m_id + ' ' + operation + ' ' + QByteArray::number(arguments.size()) + '\n';
    for (const QByteArray &argument : arguments)
        text += argumentLine(argument);
    m_stream.write(text);
    m_busy = true;
}

Result<bool> FileHelper::send(QByteArrayView bytes)
{
    if (!m_worker.waitUntil([this] { return !m_stream.isInputFull() || m_ended || !m_buffer.isEmpty(); }))
        return Worker::cancelledError();
    if (!m_buffer.isEmpty())
        return false;
    if (m_ended)
        return *m_ended;
    m_stream.write(bytes.toByteArray());
    return true;
}

Result<FileHelper::Answer> FileHelper::answer(const FileSession::Sink &sink)
{
    const QByteArray opening = '<' + m_id + '>';
    Answer answer;
    while (true) {
        // All but the last bytes, which might be the start of the mark, are output.
        const qsizetype mark = m_buffer.indexOf(opening);
        const qsizetype size = mark >= 0 ? mark : std::max<qsizetype>(m_buffer.size() - opening.size(), 0);
        Result<Done> taken = Done();
        // A sink that waits lets more arrive meanwhile, so it gets bytes that are no longer in the buffer.
        const QByteArray held = std::exchange(m_buffer, m_buffer.sliced(size));
        m_stream.setPaused(false);
        if (sink && size > 0)
            taken = sink(QByteArrayView(held).first(size));
        else if (answer.output.append(held.constData(), size).size() > maximumOutput)
            taken =
                Error(Error::Kind::Rejected,
                      Tr::tr("The container's answer is larger than the limit of %1 MiB.").arg(maximumOutput >> 20));
        if (!taken) {
            abandon(taken.error());
            return taken.error();
        }
        if (mark >= 0)
            return finishAnswer(std::move(answer));
        if (!m_worker.waitUntil([&] { return m_buffer.size() > opening.size() || m_ended; }))
            abandon(Worker::cancelledError());
        if (m_ended && (m_buffer.size() <= opening.size() || m_worker.isCancelled()))
            return *m_ended;
    }
}

Result<FileHelper::Answer> FileHelper::finishAnswer(Answer answer)
{
    const QByteArray closing = "</" + m_id + '>';
    if (!m_worker.waitUntil([&] { return m_buffer.contains(closing) || m_ended || m_buffer.size() > maximumReport; }))
        abandon(Worker::cancelledError());
    const qsizetype end = m_buffer.indexOf(closing);
    if (end < 0) {
        abandon(
            m_ended.value_or(Error(Error::Kind::Rejected, Tr::tr("The container's tools printed an endless error."))));
        return *m_ended;
    }

    for (const QByteArray &line : m_buffer.first(end).sliced(m_id.size() + 2).split('\n')) {
        if (line.endsWith(m_id + ":failed"))
            answer.failed = true;
        else if (line.startsWith(m_id + ":sum "))
            answer.checksum = line.sliced(m_id.size() + 5);
        else if (!line.isEmpty() && !line.endsWith("Broken pipe"))
            answer.complaints.append(printable(QString::fromUtf8(line.right(500))));
    }
    m_buffer = m_buffer.sliced(end + closing.size());
    m_busy = false;
    return answer;
}

} // namespace Podhatch
