#include "core/stream/channelwire.h"

#include "core/api/apicall.h"
#include "core/api/upgrade.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/net/websocket.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

enum Channel : char { Input = 0, Output = 1, ErrorOutput = 2, Status = 3, Resize = 4, Close = char(255) };

constexpr QStringView v5 = u"v5.channel.k8s.io";
constexpr QStringView v4 = u"v4.channel.k8s.io";
constexpr qsizetype maximumStatus = qsizetype(1) << 20;

QByteArray flag(bool isSet)
{
    return isSet ? "true" : "";
}

} // namespace

ChannelWire::ChannelWire(ClusterPtr cluster, ExecRequest request)
    : m_cluster(std::move(cluster))
    , m_request(std::move(request))
{
}

// When a reader is slow, the server's translation to v5 can drop the end of the output and still report
// success. v4 is passed through untouched, so it comes first wherever there is no input to close.
void ChannelWire::start()
{
    open(m_request.withInput && m_request.endsInput);
}

void ChannelWire::open(bool offersV5)
{
    const ContainerRef &where = m_request.container;
    QList<std::pair<QByteArray, QByteArray>> query{{"container", where.container.toUtf8()},
                                                   {"stdin", flag(m_request.withInput)},
                                                   {"stdout", flag(true)},
                                                   {"stderr", flag(!m_request.withTerminal)},
                                                   {"tty", flag(m_request.withTerminal)}};
    for (const QByteArray &argument : std::as_const(m_request.command))
        query.append({"command", argument});
    const QByteArray target = apiTarget({u"api"_s, u"v1"_s, u"namespaces"_s, where.namespaceName, u"pods"_s, where.pod,
                                         m_request.attaches ? u"attach"_s : u"exec"_s},
                                        query);

    auto *upgrade = new Upgrade(
        m_cluster, target, offersV5 ? QStringList{v5.toString(), v4.toString()} : QStringList{v4.toString()}, this);
    connect(upgrade, &Upgrade::opened, this, &ChannelWire::opened);
    connect(upgrade, &Upgrade::failed, this, [this, offersV5](Error error) {
        // Nothing has run yet, and v5 also brings the node's own words for a refusal.
        if (error.kind == Error::Kind::Upgrade && !offersV5) {
            open(true);
            return;
        }
        if (error.kind == Error::Kind::Forbidden && error.message.contains("pods/exec"_L1)
            && !error.message.contains("system:anonymous"_L1))
            error.advice =
                Tr::tr("Shells and file copies need the verbs \"get\" and \"create\" on pods/exec. With \"create\" "
                       "alone kubectl works, over the older SPDY protocol, which Podhatch does not speak.");
        emit failed(error);
    });
}

void ChannelWire::opened(WebSocket *socket)
{
    if (socket->protocol() != v5 && socket->protocol() != v4) {
        emit failed({Error::Kind::Upgrade, Tr::tr("The WebSocket opened without an exec protocol."),
                     Tr::tr("A gateway may be dropping the Sec-WebSocket-Protocol header.")});
        return;
    }
    m_socket = socket;
    connect(socket, &WebSocket::received, this, &ChannelWire::receive);
    connect(socket, &WebSocket::sent, this, [this](const QByteArray &message) {
        if (message.front() == Input)
            emit inputSent(message.size() - 1);
    });
    connect(socket, &WebSocket::closed, this, [this](const Error &error) {
        flushOutput();
        if (!m_ended && !reportStatus())
            emit failed({Error::Kind::ConnectionLost, error.message, Tr::tr("The command's outcome is unknown.")});
    });
    socket->setPaused(m_paused);
    emit started(socket->protocol() == v5);
    for (const QByteArray &message : std::exchange(m_early, {}))
        send(message);
}

void ChannelWire::write(const QByteArray &bytes)
{
    constexpr qsizetype pieceSize = WebSocket::maximumMessage - 1;
    for (qsizetype at = 0; at < bytes.size(); at += pieceSize)
        send(char(Input) + bytes.mid(at, pieceSize));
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
    else if (message.front() != Close || m_socket->protocol() == v5)
        m_socket->send(message);
}

void ChannelWire::receive(const QByteArray &message)
{
    if (message.size() < 2 || m_ended)
        return;
    const QByteArrayView payload = QByteArrayView(message).sliced(1);
    if (message.front() == Output) {
        // Messages that arrived together cross to the consumer's thread together.
        if (m_output.isEmpty())
            QMetaObject::invokeMethod(this, &ChannelWire::flushOutput, Qt::QueuedConnection);
        m_output.append(payload);
    } else if (message.front() == ErrorOutput) {
        flushOutput();
        emit output(payload.toByteArray(), true);
    } else if (message.front() == Status && m_status.size() < maximumStatus) {
        m_status.append(payload); // Judged at the close, since output can still follow it.
    }
}

void ChannelWire::flushOutput()
{
    if (!m_output.isEmpty())
        emit output(std::exchange(m_output, {}), false);
}

bool ChannelWire::reportStatus()
{
    const QJsonObject status = QJsonDocument::fromJson(m_status).object();
    if (status.isEmpty())
        return false;
    m_ended = true;
    if (status[u"status"] == "Success"_L1) {
        emit exited(0);
        return true;
    }
    for (const auto &entry : status[u"details"][u"causes"].toArray()) {
        const QJsonObject cause = entry.toObject();
        if (const int code = cause[u"message"].toString().toInt(); cause[u"reason"] == "ExitCode"_L1 && code != 0) {
            emit exited(code);
            return true;
        }
    }

    const QString message = status[u"message"].toString();
    const QString program = printable(QString::fromUtf8(m_request.command.value(0)));
    if (message.contains("executable file not found"_L1) || message.contains("no such file or directory"_L1)
        || message.contains("cannot find the file specified"_L1))
        emit failed({Error::Kind::MissingTool,
                     Tr::tr("The container %1 has no program \"%2\".").arg(m_request.container.text(), program)});
    else
        emit failed(
            {Error::Kind::Rejected, sentence(Tr::tr("The command failed in %1: %2")
                                                 .arg(m_request.container.text(), printable(message.left(2000))))});
    return true;
}

} // namespace Podhatch
