#pragma once

#include <QObject>

namespace Podhatch {

struct HopQuestion
{
    enum class Kind {
        Secret,       // A passphrase, a password or a code.
        HostKey,      // The answer is "yes".
        Confirmation, // The same, for anything else.
        Request,      // To touch a hardware key, or to open a link. It takes no answer.
    };

    int id = 0;
    Kind kind = Kind::Secret;
    QString hop;  // Its profile's name.
    QString text; // The program's own words, as printable lines. A server may have chosen them.
};

// Joins the hops that have a question to whoever can ask the user. There is one for the whole program, because contexts
// share a hop's login. Its signals may be used from any thread.
class HopQuestions : public QObject
{
    Q_OBJECT

public:
    static HopQuestions &instance();

    bool isAttended() const; // Whether anything listens to asked().

signals:
    // From a hop to the user.
    void asked(const Podhatch::HopQuestion &question);
    void withdrawn(int id); // For every question, also one that was answered.

    // From the user to the hop.
    void answered(int id, const QString &answer);
    void declined(int id);
};

} // namespace Podhatch
