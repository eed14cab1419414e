#pragma once

#include "core/hops/programs/hopquestions.h"

#include <QLocalServer>
#include <QPointer>

namespace Podhatch {

// Takes ssh's questions from podhatch-tether, which stands in as its SSH_ASKPASS, and puts them to the user.
class AskPass : public QLocalServer
{
    Q_OBJECT

public:
    AskPass(QString hopName, QObject *parent);

    bool isWaiting() const { return m_open > 0; }
    bool hasGivenSecret() const { return m_hasGivenSecret; }
    void tell(const QString &text); // Shows it in place of the last one, until a question comes. It may be empty.

signals:
    void waitingChanged();
    void refused(const Podhatch::HopQuestion &question, bool wasAsked);

private:
    void ask(QLocalSocket *asker, const QByteArray &request);

    const QString m_hopName;
    QPointer<QObject> m_notice;
    int m_open = 0;
    bool m_hasGivenSecret = false;
};

} // namespace Podhatch
