#pragma once

#include <QByteArrayList>

// Each end of the agent's protocol for files, fed whatever the other end might send.
namespace Podhatch {

bool fileRequestsHold(const QByteArray &input);
QByteArrayList fileRequestSamples();

bool fileAnswersHold(const QByteArray &input);
QByteArrayList fileAnswerSamples();

} // namespace Podhatch
