#include "core/hops/programs/askpass.h"

#include "core/base/text.h"

#include <QDeadlineTimer>
#include <QLocalSocket>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

int nextQuestionId()
{
    static int last = 0;
    return ++last;
}

// The last line is the question itself. The drawing that VisualHostKey adds needs a terminal's font.
QString shortened(const QByteArray &text)
{
    constexpr qsizetype longestLine = 2000;
    constexpr qsizetype mostLines = 12;
    static const QRegularExpression drawn(uR"(\A[+|].{17}[+|]\z)"_s);
    QStringList lines;
    for (const QString &line : QString::fromUtf8(text).split(u'\n', Qt::SkipEmptyParts)) {
        if (!line.contains(drawn))
            lines.append(printable(line.trimmed().left(longestLine).remove(" (<no hostip for proxy command>)"_L1)));
    }
    if (lines.size() > mostLines)
        lines.remove(mostLines - 1, lines.size() - mostLines);
    return lines.join(u'\n');
}

// ssh starts a server's own questions with "(user@host)", so that no server can pose as one about a key.
HopQuestion questionIn(const QByteArray &request)
{
    const qsizetype split = request.indexOf('\n');
    const QByteArray hint = request.left(split);
    HopQuestion question{nextQuestionId(), HopQuestion::Kind::Secret, {}, shortened(request.mid(split + 1))};
    const bool wantsYes = !question.text.startsWith(u'(') && question.text.contains("(yes/no"_L1);
    if (hint == "none")
        question.kind = HopQuestion::Kind::Request;
    else if (wantsYes && question.text.startsWith("The authenticity of host"_L1))
        question.kind = HopQuestion::Kind::HostKey;
    else if (wantsYes || hint == "confirm")
        question.kind = HopQuestion::Kind::Confirmation;
    return question;
}

} // namespace

AskPass::AskPass(QString hopName, QObject *parent)
    : QLocalServer(parent)
    , m_hopName(std::move(hopName))
{
    connect(this, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *asker = nextPendingConnection()) {
            connect(asker, &QLocalSocket::disconnected, asker, &QObject::deleteLater);
            connect(asker, &QLocalSocket::readyRead, this, [this, asker] {
                if (asker->peek(asker->bytesAvailable()).endsWith('\0'))
                    ask(asker, asker->readAll().chopped(1));
            });
        }
    });
}

void AskPass::tell(const QString &text)
{
    delete m_notice;
    if (text.isEmpty())
        return;
    const HopQuestion notice{nextQuestionId(), HopQuestion::Kind::Request, m_hopName, text};
    HopQuestions &user = HopQuestions::instance();
    m_notice = new QObject(this);
    connect(&user, &HopQuestions::declined, m_notice, [this, notice](int id) {
        if (id == notice.id)
            emit refused(notice, true);
    });
    connect(m_notice, &QObject::destroyed, [id = notice.id] { emit HopQuestions::instance().withdrawn(id); });
    emit user.asked(notice);
}

void AskPass::ask(QLocalSocket *asker, const QByteArray &request)
{
    HopQuestion question = questionIn(request);
    question.hop = m_hopName;
    HopQuestions &user = HopQuestions::instance();
    if (!user.isAttended()) {
        if (question.kind != HopQuestion::Kind::Request)
            emit refused(question, false);
        return;
    }
    tell({});
    // A server hangs up on a slow login, and it has then refused nothing.
    const QDeadlineTimer inTime(std::chrono::minutes(1));
    connect(&user, &HopQuestions::answered, asker, [this, asker, question, inTime](int id, const QString &answer) {
        if (id != question.id)
            return;
        m_hasGivenSecret = !inTime.hasExpired() && (m_hasGivenSecret || question.kind == HopQuestion::Kind::Secret);
        asker->write(answer.toUtf8() + '\n');
        asker->disconnectFromServer();
    });
    // It gets no answer at all, since ssh would send an empty one to the server as a try.
    connect(&user, &HopQuestions::declined, asker, [this, question](int id) {
        if (id == question.id)
            emit refused(question, true);
    });
    connect(asker, &QObject::destroyed, [id = question.id] { emit HopQuestions::instance().withdrawn(id); });
    connect(asker, &QObject::destroyed, this, [this] {
        --m_open;
        emit waitingChanged();
    });
    ++m_open;
    emit waitingChanged();
    emit user.asked(question);
}

} // namespace Podhatch
