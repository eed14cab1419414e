// A program of the user's that carries one connection on its standard streams, like OpenSSH's ProxyCommand.

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/leg.h"
#include "core/hops/programs/splitsocket.h"
#include "core/platform/process/tetheredprogram.h"
#include "core/route/tunnelcommand.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A command never says that it has connected. So the leg ends at once, and until the first byte this stands ready to
// say why none has come.
class CommandWatch : public QObject
{
public:
    CommandWatch(SplitSocket &socket, TetheredProgram &program, const Leg::Plan &plan, const Endpoint &next)
        : QObject(&socket)
        , m_socket(socket)
        , m_program(program)
        , m_position(plan.position)
        , m_subject(Tr::tr("The tunnel command %1, on the way to %2,")
                        .arg(printable(plan.route.hops.at(plan.position).server.address.host), next.text()))
    {
        // An SSH server starts with text, and its client skips any lines before that.
        const bool mayBeText = plan.leadsToSsh && plan.position + 1 == plan.route.hops.size();
        connect(&socket, &QTcpSocket::readyRead, this, [this, mayBeText] {
            if (!m_isOver && (!m_text.isEmpty() || (!mayBeText && startsWithText())))
                takeText();
            else
                standDown();
        });
        connect(&program, &TetheredProgram::ended, this, [this](int status) {
            if (m_socket.bytesAvailable() > 0 || (m_socket.waitForReadyRead(0) && m_text.isEmpty()))
                return;
            if (status == TetheredProgram::notFound || status == TetheredProgram::cannotRun)
                fail(Error::Kind::Invalid, Tr::tr("%1 could not be run (status %2).").arg(m_subject).arg(status));
            else
                fail(Error::Kind::ProxyUnreachable, Tr::tr("%1 ended with status %2.").arg(m_subject).arg(status));
        });
        // Just before the later steps would blame their own stop for the silence.
        const std::chrono::seconds timeout = plan.route.timeout;
        QTimer::singleShot(timeout - std::chrono::milliseconds(200), Qt::PreciseTimer, this, [this, timeout] {
            fail(Error::Kind::ProxyUnreachable,
                 Tr::tr("%1 has passed on no answer within %2 s.").arg(m_subject).arg(timeout.count()));
        });
    }

private:
    // TLS and SOCKS answer with a control character first.
    bool startsWithText() const
    {
        const QByteArray head = m_socket.peek(5);
        return !head.isEmpty() && (head[0] >= ' ' || head[0] == '\n' || head[0] == '\r')
            && !"HTTP/"_ba.startsWith(head);
    }

    // It is kept from the next stop's client, which would blame that stop. The program may be about to say more.
    void takeText()
    {
        constexpr qsizetype mostKept = 300;
        if (m_text.isEmpty())
            QTimer::singleShot(std::chrono::seconds(1), this, [this] {
                fail(Error::Kind::Invalid, Tr::tr("%1 writes text where it should pass on the answer.").arg(m_subject));
            });
        m_text = QByteArray(m_text + m_socket.readAll()).left(mostKept);
    }

    void standDown()
    {
        m_isOver = true;
        m_socket.closeFarEnds();
        deleteLater();
    }

    void fail(Error::Kind kind, const QString &message)
    {
        if (m_isOver)
            return;
        Error error(kind, message);
        error.failedStop = m_position;
        const QString written = printable(redacted(withoutEscapes(m_text).simplified()));
        if (const QString said = QString(written + u'\n' + m_program.lastComplaints()).trimmed(); !said.isEmpty())
            error.quotation = Tr::tr("It said: %1").arg(said);
        else
            error.advice = Tr::tr("It wrote no error. Try it in a terminal.");
        standDown();
        emit m_socket.failed(error);
    }

    SplitSocket &m_socket;
    TetheredProgram &m_program;
    const qsizetype m_position;
    const QString m_subject;
    QByteArray m_text;
    bool m_isOver = false;
};

class CommandLeg : public Leg
{
public:
    CommandLeg(const Plan &plan, QObject *owner)
        : Leg(plan, owner)
    {
        const Result<QStringList> command = TunnelCommand::wordsFor(hop().command, nextStop());
        const Result<SplitSocket *> made = command ? SplitSocket::make(this) : command.error();
        if (!made) {
            fail(Step::Command, command ? unreachable(made.error().message) : made.error());
            return;
        }
        SplitSocket *socket = *made;
        auto *program =
            new TetheredProgram(*command, hop().environment, {{socket->farInput(), socket->farOutput()}}, socket);
        new CommandWatch(*socket, *program, plan, nextStop());
        report(Step::Command, Verdict::Passed,
               Tr::tr("Started %1 for %2.").arg(printable(hop().server.address.host), nextStop().text()));
        finish(socket);
    }
};

} // namespace

HopKind commandHop()
{
    return {.scheme = ProxyServer::commandScheme.toString(),
            .steps = {Finding::Step::Command},
            .start = [](const Leg::Plan &plan, QObject *owner) -> Leg * { return new CommandLeg(plan, owner); },
            .connectsItself = true};
}

} // namespace Podhatch
