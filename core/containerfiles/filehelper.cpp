#include "core/containerfiles/filehelper.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/containerscript.h"

#include <cstring>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype bufferedAhead = qsizetype(1) << 20;
constexpr qsizetype maximumReport = qsizetype(4) << 20;

// The escaped form costs the shell a process, so it is only for what `read` may not take as it is:
// dash and ash use the bytes from 0x81 on as marks of their own.
bool isPlainArgument(QByteArrayView argument)
{
    return std::ranges::none_of(argument, [](uchar byte) { return byte < 0x20 || (byte >= 0x7f && byte < 0x90); });
}

QByteArray argumentLine(const QByteArray &argument, QByteArrayView before)
{
    if (!isPlainArgument(argument))
        return '%' + escapedForPrintf(argument) + '\n';
    // The shell makes a system call for each byte that it reads.
    const QByteArrayView folder = before.first(before.lastIndexOf('/') + 1);
    if (!folder.isEmpty() && argument.startsWith(folder) && isPlainArgument(before))
        return '+' + argument.sliced(folder.size()) + '\n';
    return '=' + argument + '\n';
}

// Several times as fast as QByteArray::indexOf(), and every byte of a download passes through it.
qsizetype find(const QByteArray &bytes, const QByteArray &mark)
{
    for (const char *at = bytes.cbegin();
         (at = static_cast<const char *>(std::memchr(at, mark.front(), size_t(bytes.cend() - at)))); ++at) {
        if (QByteArrayView(at, bytes.cend()).startsWith(mark))
            return at - bytes.cbegin();
    }
    return -1;
}

} // namespace

QStringList FileHelper::Answer::reasons() const
{
    QStringList found;
    for (const ToolComplaint &complaint : complaints) {
        if (!complaint.reason.isEmpty() && !found.contains(complaint.reason))
            found.append(complaint.reason);
    }
    return found;
}

Error FileHelper::Answer::error(const QString &what) const
{
    if (complaints.isEmpty())
        return {Error::Kind::File, Tr::tr("%1: a program in the container failed, and gave no reason.").arg(what)};
    for (const ToolComplaint &complaint : complaints) {
        if (!complaint.reason.isEmpty())
            return {complaint.kind, sentence(what + ": "_L1 + complaint.reason)};
    }
    return {complaints.first().kind, sentence(what + ": "_L1 + complaints.first().text)};
}

FileHelper::FileHelper(const ClusterPtr &cluster, const ContainerRef &container, const QByteArray &mount,
                       const Worker &worker, const FileSystem::OnSilence &onSilence)
    : m_worker(worker)
    , m_cluster(cluster)
    , m_id(randomToken())
    , m_opening('<' + m_id + '>')
    , m_closing("</" + m_id + '>')
    , m_watch(cluster, container, m_id, onSilence)
    , m_stream(cluster, {.container = container,
                         .command = QByteArrayList{"sh", "-s", m_id, mount}.first(mount.isEmpty() ? 3 : 4),
                         .withInput = true,
                         .isHarmless = true,
                         .isBulk = true})
{
    QObject::connect(&m_stream, &ExecStream::started, &m_stream, [this] {
        m_isRunning = true;
        m_watch.noteSignOfLife();
    });
    QObject::connect(&m_stream, &ExecStream::inputSent, &m_stream, [this] { m_watch.noteSignOfLife(); });
    QObject::connect(&m_stream, &ExecStream::output, &m_stream, [this](const QByteArray &bytes) {
        if (m_ended)
            return;
        m_watch.noteSignOfLife();
        m_buffer += bytes;
        m_stream.setPaused(m_buffer.size() >= bufferedAhead);
    });
    QObject::connect(&m_stream, &ExecStream::errorOutput, &m_stream, [this](const QByteArray &bytes) {
        m_shellErrors = QByteArray(m_shellErrors + bytes).right(1000);
    });
    QObject::connect(&m_stream, &ExecStream::exited, &m_stream, [this, container](int status) {
        m_isRunning = false;
        abandon({Error::Kind::ConnectionLost,
                 Tr::tr("The shell in %1 ended with status %2; the container may have stopped.")
                     .arg(container.text(), QString::number(status)),
                 withoutEscapes(m_shellErrors)});
    });
    QObject::connect(&m_stream, &ExecStream::failed, &m_stream, [this, container](Error error) {
        // A tool that leaves its input unread also keeps the connection's pings from being answered.
        if (error.kind == Error::Kind::ConnectionLost && m_watch.suspectsATool()) {
            abandon(m_watch.error());
            return;
        }
        m_isRunning = false;
        if (error.kind == Error::Kind::MissingTool)
            error.message = Tr::tr("The container %1 has no shell (sh), which browsing and copying its files needs.")
                                .arg(container.text());
        else if (error.kind == Error::Kind::ConnectionLost)
            error.advice.clear();
        abandon(error);
    });
    m_stream.write(containerScript(u"processes.sh"_s) + containerScript(u"firstprocess.sh"_s)
                   + containerScript(u"files.sh"_s));
}

// Where this does not get through, the helper notices that its connection has gone. One that is in the middle of
// a request may be in no state to notice anything.
FileHelper::~FileHelper()
{
    const bool isIdle = isUsable();
    if (isIdle)
        request({"quit", {}});
    abandon(Worker::cancelledError());
    m_stream.closeInput();
    if (!isIdle && m_isRunning)
        m_watch.endProcesses();
}

// It also returns when the conversation ends.
Result<Done> FileHelper::waitUntil(const std::function<bool()> &condition)
{
    const Result<Done> waited = m_watch.waitUntil(m_worker, m_isRunning, [&] { return condition() || m_ended; });
    return waited ? waited : abandon(waited.error());
}

Error FileHelper::abandon(const Error &reason)
{
    if (!m_ended)
        m_ended = reason;
    return reason;
}

Result<FileHelper::Answer> FileHelper::call(const Request &asked, const FileSession::Sink &sink)
{
    request(asked);
    return answer(sink);
}

Result<QList<FileHelper::Answer>> FileHelper::callAll(const QList<Request> &requests)
{
    for (const Request &each : requests)
        request(each);
    QList<Answer> answers;
    while (answers.size() < requests.size()) {
        Result<Answer> next = answer();
        if (!next)
            return next.error();
        answers.append(std::move(*next));
    }
    return answers;
}

void FileHelper::request(const Request &request)
{
    static const QByteArrayList harmless{"again", "free",   "gather", "links", "list",     "lstat",
                                         "names", "pack",   "quit",   "read",  "readlink", "resolve",
                                         "rest",  "retire", "stat",   "sum",   "sums"};
    if (const Result<Done> allowed = m_cluster->allowChange(); !allowed && !harmless.contains(request.operation))
        abandon(allowed.error());
    if (m_ended)
        return;
    QByteArray text = m_id + ' ' + request.operation + ' ' + QByteArray::number(request.arguments.size()) + '\n';
    QByteArrayView before;
    for (const QByteArray &argument : request.arguments)
        text += argumentLine(argument, std::exchange(before, argument));
    m_stream.write(text);
    ++m_unanswered;
}

Result<Done> FileHelper::send(QByteArrayView bytes)
{
    if (const Result<Done> allowed = m_cluster->allowChange(); !allowed)
        return abandon(allowed.error());
    if (Result<Done> waited = waitUntil([this] { return !m_stream.isInputFull(); }); !waited)
        return waited;
    if (m_ended)
        return *m_ended;
    m_stream.write(bytes.toByteArray());
    return Done();
}

Result<FileHelper::Answer> FileHelper::answer(const FileSession::Sink &sink)
{
    Answer answer;
    while (true) {
        // All but the last bytes, which might be the start of the mark, are output.
        const qsizetype mark = find(m_buffer, m_opening);
        const qsizetype size = mark >= 0 ? mark : std::max<qsizetype>(m_buffer.size() - m_opening.size(), 0);
        // A sink that waits lets more arrive meanwhile, so it gets bytes that are no longer in the buffer.
        const QByteArray held = size == 0 ? QByteArray() : std::exchange(m_buffer, m_buffer.sliced(size));
        m_stream.setPaused(false);
        if (sink && size > 0) {
            if (const Result<Done> taken = sink(QByteArrayView(held).first(size)); !taken)
                return abandon(taken.error());
        } else if (answer.output.append(held.constData(), size).size() > maximumOutput) {
            return abandon(
                {Error::Kind::Rejected,
                 Tr::tr("The container's answer is larger than the limit of %1.").arg(formatSize(maximumOutput))});
        }
        if (mark >= 0)
            return finishAnswer(std::move(answer));
        if (const Result<Done> waited = waitUntil([this] { return m_buffer.size() > m_opening.size(); }); !waited)
            return waited.error();
        if (m_ended && m_buffer.size() <= m_opening.size())
            return *m_ended;
    }
}

Result<FileHelper::Answer> FileHelper::finishAnswer(Answer answer)
{
    const auto isOver = [this] {
        m_stream.setPaused(false);
        return hasAnswer() || m_buffer.size() > maximumReport;
    };
    if (const Result<Done> waited = waitUntil(isOver); !waited)
        return waited.error();
    const qsizetype end = m_buffer.indexOf(m_closing);
    if (end < m_opening.size())
        return abandon(
            m_ended.value_or(Error(Error::Kind::Rejected, Tr::tr("The container's tools printed an endless error."))));

    for (const QByteArray &line : m_buffer.first(end).sliced(m_opening.size()).split('\n')) {
        if (line.endsWith(m_id + ":failed"))
            answer.failed = true;
        else if (line.startsWith(m_id + ":sum "))
            answer.checksum = line.sliced(m_id.size() + 5);
        else if (const qsizetype note = line.indexOf(m_id + ":note "); note >= 0)
            answer.note = line.sliced(note + m_id.size() + 6);
        else if (const auto complaint = answer.complaints.size() < 1000 ? ToolComplaint::read(line) : std::nullopt)
            answer.complaints.append(*complaint);
    }
    m_buffer.remove(0, end + m_closing.size());
    --m_unanswered;
    return answer;
}

} // namespace Podhatch
