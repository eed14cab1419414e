#pragma once

#include "core/base/job.h"
#include "ui/kit/notice.h"

namespace Podhatch {

// A widget whose closing would end a program.
class RunsPrograms
{
public:
    // Null if it is certain that nothing runs. Otherwise the job says what runs and where, or gives an empty text if
    // nothing does. It fails if it cannot tell.
    virtual Job<QString> *runningProgram(QObject *owner) const = 0;
    virtual bool outlastsQuitting() const { return false; }

protected:
    ~RunsPrograms() = default;
};

// The banner that asks before a pane, a tab or a window ends running programs.
class CloseQuestion : public Notice
{
    Q_OBJECT

public:
    enum class Occasion { Closing, Quitting };

    explicit CloseQuestion(Occasion occasion = Occasion::Closing, QWidget *parent = nullptr);

    // True if `closing` and all inside it may go now. Otherwise this finds out what runs there, and calls `close` if
    // nothing does, or once the user agrees. During that call it allows anything.
    bool allows(QWidget &closing, const QString &agreeText, const std::function<void()> &close);

private:
    void takeAnswer(const Result<QString> &program);
    void ask(const QString &heading, const QString &detail);
    void finish(bool closes);

    const Occasion m_occasion;
    QPointer<QObject> m_check;
    QPointer<QWidget> m_closing;
    QString m_agreeText;
    std::function<void()> m_close;
    qsizetype m_unanswered = 0;
    QStringList m_programs;
    bool m_isUnsure = false;
    bool m_isAgreed = false;
};

} // namespace Podhatch
