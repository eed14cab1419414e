#pragma once

#include <QByteArray>
#include <QStringDecoder>

namespace Podhatch {

// Makes a program's output safe for libvterm, which mis-decodes a character split between two writes,
// and can crash or hang on C1 codes, on too many parameters, on huge ones and on endless strings.
// Only whole characters and whole sequences come out, so the Screen can put its own between them.
class OutputFilter
{
public:
    QByteArray filter(QByteArrayView output);

private:
    enum class State { Text, Escape, Parameters, String };

    void take(char byte, QByteArray &safe);
    void takeParameter(char byte, QByteArray &safe);
    void endSequence(QByteArray &safe);

    QStringDecoder m_decoder{QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom};
    State m_state = State::Text;
    QByteArray m_sequence;
    int m_parameters = 0;
    int m_digits = 0;
    bool m_afterPlainCharacter = false;
};

} // namespace Podhatch
