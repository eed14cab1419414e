#include "core/agentfiles/agentline.h"

#include "core/agent/agentlink.h"
#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QCoreApplication>
#include <QElapsedTimer>

namespace Podhatch {

namespace {

constexpr qint64 answersAhead = qint64(1) << 20;

constexpr std::array packingLevels{AgentFiles::FrameWriter::fastestLevel, 5, AgentFiles::FrameWriter::highestLevel};
constexpr int highestEffort = int(packingLevels.size()) - 1;
constexpr std::chrono::milliseconds betweenLooksAtLink(500);
constexpr quint64 unreported = quint64(128) << 10;   // The agent does not confirm every byte.
constexpr quint64 sentOnSlowLink = quint64(4) << 20; // At most, between two looks.
constexpr qint64 slowBytesPerMillisecond = 3000;

ExecRequest servingRequest(const AgentSite &site, const QByteArray &id)
{
    ExecRequest request =
        AgentLink::request(site.container, site.programs, {"serve", FilePath::cleaned(site.root), id, "scratch"});
    request.isBulk = true;
    return request;
}

// It is a loss like any other, so that a download goes on through the container's shell.
Error stoppedByMark(const AgentSite &site)
{
    return {Error::Kind::ConnectionLost,
            Tr::tr("The context has been marked read-only, so the agent in %1 has been stopped.").arg(site.title)};
}

} // namespace

AgentLine::AgentLine(const AgentSite &site, const Worker &worker, const FileSystem::OnSilence &onSilence)
    : m_site(site)
    , m_worker(worker)
    , m_id(randomToken())
    , m_watch(site.cluster, site.container, m_id, onSilence)
    , m_stream(site.cluster, servingRequest(site, m_id))
{
    followStream();
    QObject::connect(site.cluster.get(), &Cluster::marksChanged, &m_stream, [this] {
        if (m_site.cluster->allowChange())
            return;
        abandon(stoppedByMark(m_site));
        m_stream.closeInput();
    });
}

// The agent ends when its connection does, and so does its script, which then removes what it has written. One that is
// in the middle of a request may be in no state to notice anything.
AgentLine::~AgentLine()
{
    const bool mayBeStuck = m_script ? m_ended && m_ended->kind == Error::Kind::Stalled : m_unanswered > 0;
    abandon(Worker::cancelledError());
    m_stream.closeInput();
    if (mayBeStuck && m_isRunning)
        m_watch.endProcesses();
}

void AgentLine::followStream()
{
    QObject::connect(&m_stream, &ExecStream::started, &m_stream, [this] {
        m_hasConnected = m_isRunning = true;
        m_watch.noteSignOfLife();
    });
    QObject::connect(&m_stream, &ExecStream::inputSent, &m_stream, [this] { m_watch.noteSignOfLife(); });
    QObject::connect(&m_stream, &ExecStream::output, &m_stream, [this](const QByteArray &bytes) { takeOutput(bytes); });
    QObject::connect(&m_stream, &ExecStream::exited, &m_stream, [this](int status) {
        m_isRunning = false;
        end({Error::Kind::ConnectionLost,
             Tr::tr("The agent in %1 ended with status %2; the container may have stopped.")
                 .arg(m_site.title, QString::number(status))});
    });
    QObject::connect(&m_stream, &ExecStream::failed, &m_stream, [this](Error error) {
        if (error.kind == Error::Kind::ReadOnly) {
            end(stoppedByMark(m_site));
            return;
        }
        // An agent that leaves its input unread also keeps the connection's pings from being answered.
        if (error.kind == Error::Kind::ConnectionLost && m_watch.suspectsATool()) {
            end(m_watch.error());
            return;
        }
        m_isRunning = false;
        if (error.kind == Error::Kind::ConnectionLost)
            error.advice.clear();
        end(error);
    });
}

void AgentLine::takeOutput(const QByteArray &bytes)
{
    if (m_ended)
        return;
    m_watch.noteSignOfLife();
    m_hasNews = true;
    if (m_script)
        m_script->add(bytes);
    else
        m_reader.add(bytes);
    m_stream.setPaused(m_script.has_value() || m_reader.waiting() >= answersAhead);
}

// What has arrived can still be read.
void AgentLine::end(const Error &reason)
{
    if (!m_ended)
        m_ended = reason;
}

Error AgentLine::abandon(const Error &reason)
{
    end(reason);
    m_isOutOfStep = true;
    return reason;
}

Result<AgentLine::Answer> AgentLine::start()
{
    const Result<Done> placed = place();
    return placed ? answer() : abandon(placed.error());
}

Result<Done> AgentLine::place()
{
    QElapsedTimer sinceUpload;
    qint64 uploaded = 0;
    while (true) {
        const std::optional<AgentReader::Message> message = m_script->next();
        if (!message) {
            if (m_ended)
                return *m_ended;
            m_hasNews = false;
            m_stream.setPaused(false);
            if (Result<Done> waited = waitUntil([this] { return m_hasNews; }); !waited)
                return waited;
        } else if (const auto *wanted = std::get_if<AgentReader::Wanted>(&*message)) {
            const Result<QByteArray> program = AgentLink::programFor(wanted->processor, m_site.programs);
            if (!program)
                return program.error();
            sinceUpload.start();
            uploaded = program->size();
            m_stream.write(*program);
        } else if (const auto *placed = std::get_if<AgentReader::Placed>(&*message)) {
            qCInfo(Log::exec).noquote() << "The agent serves files in" << m_site.container.text() << "from"
                                        << FilePath::display(placed->folder);
            // Buffers would hide a slow link for the first megabytes of an upload, but this has shown it.
            const bool isSlow = uploaded > 0 && sinceUpload.elapsed() * slowBytesPerMillisecond > uploaded;
            setEffort(isSlow ? highestEffort : 0);
            m_reader.add(m_script->takeRest());
            m_script.reset();
            return Done();
        } else {
            const auto *unfit = std::get_if<AgentReader::Unfit>(&*message);
            return Error(Error::Kind::MissingTool, unfit ? unfit->reason : senselessAnswer().message);
        }
    }
}

void AgentLine::transmit()
{
    const std::string_view bytes = m_writer.take();
    if (m_ended || bytes.empty())
        return;
    m_sent += bytes.size();
    m_stream.write(QByteArray(bytes.data(), qsizetype(bytes.size())));
}

void AgentLine::setEffort(int effort)
{
    m_effort = std::clamp(effort, 0, highestEffort);
    m_writer.setPace(m_effort > 0, packingLevels[size_t(m_effort)]);
}

// There is time to pack harder if what was sent before the last look has not arrived yet. With small buffers on the way
// it always has, and a slow link then shows in the time spent waiting for room.
void AgentLine::adjustEffort()
{
    if (!m_nextLook.hasExpired())
        return;
    if (m_sentAtLastLook > 0) {
        QCoreApplication::sendPostedEvents(&m_stream);
        hasAnswer();
        const bool isHeldUp = m_waitedForRoom > betweenLooksAtLink / 4 && m_sent - m_sentAtLastLook < sentOnSlowLink;
        setEffort(m_effort + (isHeldUp || m_confirmed + unreported < m_sentAtLastLook ? 1 : -1));
    }
    m_waitedForRoom = {};
    m_sentAtLastLook = std::max<quint64>(m_sent, 1);
    m_nextLook.setRemainingTime(betweenLooksAtLink);
}

Result<Done> AgentLine::waitForRoom()
{
    if (m_worker.isCancelled())
        return abandon(Worker::cancelledError());
    if (m_stream.isInputFull()) {
        const auto start = std::chrono::steady_clock::now();
        if (Result<Done> waited = waitUntil([this] { return !m_stream.isInputFull(); }); !waited)
            return waited;
        m_waitedForRoom += std::chrono::steady_clock::now() - start;
    }
    return m_ended ? abandon(*m_ended) : Result(Done());
}

bool AgentLine::hasAnswer()
{
    while (!m_next && !m_worker.isCancelled() && (m_next = m_reader.next())) {
        if (const auto working = m_next->as<AgentFiles::Working>()) {
            m_confirmed = std::min<quint64>(working->received, m_sent);
            m_next.reset();
        }
    }
    if (m_reader.waiting() < answersAhead)
        m_stream.setPaused(false);
    return m_next.has_value();
}

Result<AgentLine::Answer> AgentLine::answer(const OnFrame &onFrame, qsizetype mostData)
{
    QByteArray data;
    while (!m_isOutOfStep) {
        if (m_worker.isCancelled())
            return abandon(Worker::cancelledError());
        if (!hasAnswer()) {
            if (m_reader.isBroken() || m_ended)
                return abandon(m_ended.value_or(senselessAnswer()));
            transmit();
            if (const Result<Done> waited = waitUntil([this] { return m_reader.waiting() > 0; }); !waited)
                return waited.error();
            continue;
        }
        const Agent::Frame frame = *std::exchange(m_next, {});
        if (const auto ended = frame.as<AgentFiles::Ended>()) {
            if (--m_unanswered == 0)
                m_confirmed = m_sent;
            return Answer{*ended, data};
        }
        if (const Result<Done> taken = onFrame ? onFrame(frame) : Done(); !taken)
            return abandon(taken.error());
        if (!onFrame && (frame.type != AgentFiles::Data::type || data.append(bytesOf(frame)).size() > mostData))
            return abandon(senselessAnswer());
    }
    return *m_ended;
}

// It also returns when the conversation ends.
Result<Done> AgentLine::waitUntil(const std::function<bool()> &condition)
{
    const Result<Done> waited = m_watch.waitUntil(m_worker, m_isRunning, [&] { return condition() || m_ended; });
    return waited ? waited : abandon(waited.error());
}

} // namespace Podhatch
