#pragma once

#include "core/hops/programs/hopquestions.h"

#include <QLocalServer>

namespace Podhatch {

// Takes ssh's questions from podhatch-tether, which stands in as its SSH_ASKPASS, and puts them to the user.
class AskPass : public QLocalServer
{
    Q_OBJECT

public:
    AskPass(QString hopName, QObject *parent);

    bool isWaiting() const { return m_open > 0; }
    bool hasGivenSecret() const { return m_hasGivenSecret; }

signals:
    void waitingChanged();
    void refused(const Podhatch::HopQuestion &question, bool wasAsked);

private:
    void ask(QLocalSocket *asker, const QByteArray &request);

    const QString m_hopName;
    int m_open = 0;
    bool m_hasGivenSecret = false;
};

} // namespace Podhatch
