#include "core/hops/programs/askpass.h"

#include "core/base/text.h"

#include <QLocalSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// ssh starts a server's own questions with "(user@host)", so that no server can pose as one about a key.
HopQuestion questionIn(const QByteArray &request)
{
    constexpr qsizetype longest = 2000;
    constexpr qsizetype mostLines = 12;
    static int lastId = 0;
    const qsizetype split = request.indexOf('\n');
    const QByteArray hint = request.left(split);
    QStringList lines;
    for (const QString &line :
         QString::fromUtf8(request.mid(split + 1, longest)).split(u'\n', Qt::SkipEmptyParts).mid(0, mostLines))
        lines.append(printable(line.trimmed().remove(" (<no hostip for proxy command>)"_L1)));

    HopQuestion question{++lastId, HopQuestion::Kind::Secret, {}, lines.join(u'\n')};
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
    connect(&user, &HopQuestions::answered, asker, [this, asker, question](int id, const QString &answer) {
        if (id != question.id)
            return;
        m_hasGivenSecret |= question.kind == HopQuestion::Kind::Secret;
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
