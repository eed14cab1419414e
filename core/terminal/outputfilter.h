#pragma once

#include <QByteArray>
#include <QStringDecoder>

namespace Podhatch {

// Makes a program's output safe for libvterm, which mis-decodes a character split between two writes,
// and can crash or hang on C1 codes, on too many parameters, on huge ones and on endless strings.
class OutputFilter
{
public:
    QByteArray filter(QByteArrayView output);

private:
    enum class State { Text, Escape, Parameters, String };

    bool admits(char byte);

    QStringDecoder m_decoder{QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom};
    State m_state = State::Text;
    int m_parameters = 0;
    int m_length = 0; // Digits of this parameter, or bytes of this string.
    bool m_afterPlainCharacter = false;
};

} // namespace Podhatch
