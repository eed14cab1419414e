#include "core/exec/channelwire.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/apicall.h"
#include "core/cluster/objectref.h"
#include "core/cluster/upgrade.h"
#include "core/exec/missingprogram.h"
#include "core/transport/spdychannels.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

enum Channel : char { Input = 0, Output = 1, ErrorOutput = 2, Status = 3, Resize = 4, Close = char(255) };

constexpr QStringView v5 = u"v5.channel.k8s.io";
constexpr QStringView v4 = u"v4.channel.k8s.io";
constexpr qsizetype maximumStatus = qsizetype(1) << 20;
constexpr qsizetype longestComplaint = 2048;
constexpr std::chrono::seconds longestWithholding(5);

QByteArray flag(bool isSet)
{
    return isSet ? "true" : "";
}

} // namespace

ChannelWire::ChannelWire(ClusterPtr cluster, ExecRequest request)
    : m_cluster(std::move(cluster))
    , m_request(std::move(request))
{
    if (!m_request.isVerbatim && !m_request.attaches)
        m_opening.emplace();
}

// When a reader is slow, the server's translation to v5 can drop the end of the output and still report
// success. v4 is passed through untouched, so it comes first wherever there is no input to close.
// Where there is, a server without v5 is asked for SPDY, which can close it too, and only then for v4.
void ChannelWire::start()
{
    open(m_request.withInput && m_request.endsInput, false);
}

void ChannelWire::open(bool offersV5, bool isLastTry)
{
    const ContainerRef &where = m_request.container;
    QList<std::pair<QByteArray, QByteArray>> query{{"container", where.container.toUtf8()},
                                                   {"stdin", flag(m_request.withInput)},
                                                   {"stdout", flag(true)},
                                                   {"stderr", flag(!m_request.withTerminal)},
                                                   {"tty", flag(m_request.withTerminal)}};
    for (const QByteArray &argument : std::as_const(m_request.command))
        query.append({"command", argument});
    const QByteArray target = ObjectRef::pod(m_cluster, where.namespaceName, where.pod)
                                  .target(m_request.attaches ? u"attach"_s : u"exec"_s, query);

    Upgrade::Protocols protocols{{(offersV5 ? v5 : v4).toString()}, isLastTry ? QString() : v4.toString()};
    if (m_request.isBulk && !m_cluster->hasRefusedSpdy())
        protocols.startsWithSpdy = true;
    if (m_request.needsSpdy)
        protocols = {.overSpdy = v4.toString(), .startsWithSpdy = true, .isSpdyOnly = true};
    auto *upgrade = new Upgrade(m_cluster, target, protocols, this);
    connect(upgrade, &Upgrade::opened, this, &ChannelWire::carryOver);
    connect(upgrade, &Upgrade::failed, this, [this, offersV5, isLastTry](const Error &error) {
        // Nothing has run yet, and v5 also brings the node's own words for a refusal.
        if (error.kind == Error::Kind::Upgrade && !isLastTry && !m_request.needsSpdy)
            open(!offersV5, true);
        else
            emit failed(error);
    });
}

// The server starts the command once it has all these streams.
Duplex *ChannelWire::channelsOver(Duplex *spdy) const
{
    const auto type = [](const char *name) { return Headers{{"streamType", name}}; };
    QList<SpdyChannels::Stream> streams{{Status, type("error"), true}, {Output, type("stdout"), true}};
    if (m_request.withInput)
        streams.append({Input, type("stdin"), false});
    streams.append({m_request.withTerminal ? Resize : ErrorOutput, type(m_request.withTerminal ? "resize" : "stderr"),
                    !m_request.withTerminal});
    return new SpdyChannels(spdy, streams);
}

void ChannelWire::carryOver(Duplex *socket)
{
    const bool isSpdy = SpdyChannels::areCarriedBy(*socket);
    if (!socket->protocol().endsWith(v5) && !socket->protocol().endsWith(v4)) {
        emit failed({Error::Kind::Upgrade, Tr::tr("The stream opened without an exec protocol."),
                     Tr::tr("A gateway may be dropping the %1 header.")
                         .arg(isSpdy ? "X-Stream-Protocol-Version"_L1 : "Sec-WebSocket-Protocol"_L1)});
        return;
    }
    qCInfo(Log::exec).noquote() << "A stream to" << m_request.container.text() << "is open, with the protocol"
                                << socket->protocol() << "over" << (isSpdy ? "SPDY" : "a WebSocket");
    if (m_request.isBulk && !isSpdy)
        m_cluster->noteSpdyRefused();
    m_canCloseInput = isSpdy || socket->protocol() == v5;
    if (isSpdy)
        socket = channelsOver(socket);
    m_socket = socket;
    connect(socket, &Duplex::received, this, &ChannelWire::receive);
    connect(socket, &Duplex::sent, this, [this](const QByteArray &message) {
        if (message.front() == Input)
            emit inputSent(message.size() - 1);
    });
    connect(socket, &Duplex::closed, this, [this](const Error &error) {
        flushOutput();
        if (m_ended || reportStatus())
            return;
        stopWithholding();
        emit failed({Error::Kind::ConnectionLost, error.message, Tr::tr("The command's outcome is unknown.")});
    });
    socket->setPaused(m_paused);
    emit started(m_canCloseInput);
    for (const QByteArray &message : std::exchange(m_early, {}))
        send(message);
}

void ChannelWire::write(const QByteArray &bytes)
{
    constexpr qsizetype pieceSize = Duplex::maximumPayload;
    for (qsizetype at = 0; at < bytes.size(); at += pieceSize)
        send(onChannel(Input, QByteArrayView(bytes).sliced(at, std::min(pieceSize, bytes.size() - at))));
}

void ChannelWire::closeInput()
{
    send(QByteArray(1, Close) + char(Input));
}

void ChannelWire::resize(QSize cells)
{
    if (m_request.withTerminal) // Otherwise nothing reads it, and it would block the input behind it.
        send(char(Resize) + uR"({"Width":%1,"Height":%2})"_s.arg(cells.width()).arg(cells.height()).toLatin1() + '\n');
}

void ChannelWire::setPaused(bool paused)
{
    m_paused = paused;
    if (m_socket)
        m_socket->setPaused(paused);
}

void ChannelWire::send(const QByteArray &message)
{
    if (!m_socket)
        m_early.append(message);
    else if (message.front() != Close || m_canCloseInput)
        m_socket->send(message);
}

void ChannelWire::receive(const QByteArray &message)
{
    if (message.size() < 2 || m_ended)
        return;
    const bool isOutput = message.front() == Output || message.front() == ErrorOutput;
    if (isOutput && !withholds(message))
        takeOutput(message);
    else if (message.front() == Status && m_status.size() < maximumStatus)
        m_status.append(message.sliced(1)); // Judged at the close, since output can still follow it.
}

bool ChannelWire::withholds(const QByteArray &message)
{
    if (m_opening && m_opening->size() + message.size() > longestComplaint)
        stopWithholding();
    if (!m_opening)
        return false;
    m_opening->append(message.sliced(1));
    if (m_withheld.isEmpty()) {
        if (!outputSaysProgramIsMissing(*m_opening, m_request.command.value(0)))
            return false;
        QTimer::singleShot(longestWithholding, this, &ChannelWire::stopWithholding);
    }
    m_withheld.append(message);
    return true;
}

void ChannelWire::stopWithholding()
{
    m_opening.reset();
    for (const QByteArray &message : std::exchange(m_withheld, {}))
        takeOutput(message);
    flushOutput();
}

void ChannelWire::takeOutput(const QByteArray &message)
{
    if (message.front() == ErrorOutput) {
        flushOutput();
        emit output(message.sliced(1), true);
        return;
    }
    // Messages that arrived together cross to the consumer's thread together.
    if (m_output.isEmpty())
        QMetaObject::invokeMethod(this, &ChannelWire::flushOutput, Qt::QueuedConnection);
    m_output.append(message);
}

void ChannelWire::flushOutput()
{
    if (m_output.isEmpty())
        return;
    const QByteArrayList messages = std::exchange(m_output, {});
    qsizetype size = 0;
    for (const QByteArray &message : messages)
        size += message.size() - 1;
    QByteArray joined;
    joined.reserve(size);
    for (const QByteArray &message : messages)
        joined.append(QByteArrayView(message).sliced(1));
    emit output(joined, false);
}

void ChannelWire::reportExit(int status)
{
    if (!m_withheld.isEmpty() && (status == 1 || status == 255)) {
        m_withheld.clear();
        emit failed(missingProgram());
        return;
    }
    stopWithholding();
    emit exited(status);
}

Error ChannelWire::missingProgram() const
{
    return {Error::Kind::MissingTool,
            Tr::tr("The container %1 has no program \"%2\".")
                .arg(m_request.container.text(), printable(QString::fromUtf8(m_request.command.value(0))))};
}

bool ChannelWire::reportStatus()
{
    const QJsonObject status = QJsonDocument::fromJson(m_status).object();
    if (status.isEmpty())
        return false;
    m_ended = true;
    if (status[u"status"] == "Success"_L1) {
        reportExit(0);
        return true;
    }
    for (const auto &entry : status[u"details"][u"causes"].toArray()) {
        const QJsonObject cause = entry.toObject();
        if (const int code = cause[u"message"].toString().toInt(); cause[u"reason"] == "ExitCode"_L1 && code != 0) {
            reportExit(code);
            return true;
        }
    }

    const QString message = status[u"message"].toString();
    Error error(
        Error::Kind::Rejected,
        sentence(
            Tr::tr("The command failed in %1: %2").arg(m_request.container.text(), printable(message.left(2000)))));
    if (statusSaysProgramIsMissing(message))
        error = missingProgram();
    error.status = statusIn(status);
    stopWithholding();
    emit failed(error);
    return true;
}

} // namespace Podhatch
