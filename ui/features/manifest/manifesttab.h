#pragma once

#include "core/operations/proposal.h"
#include "ui/commands/actionset.h"

#include <QWidget>

class QStackedWidget;

namespace Podhatch {

class ChangeNotice;
class CodeEdit;
class FindBar;
class ProblemNotice;
class ReviewPage;
class TextLabel;

// An object's YAML, or a text of any objects. Nothing is applied before the user has seen the server's dry
// run, and the text is replaced only by a success or at the user's word.
class ManifestTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    static CommandGroup commands();

    ManifestTab(Desk &desk, ClusterPtr cluster, QWidget *parent = nullptr);

    Subject subject() const override;
    void edit(const ObjectRef &object);
    void compose(const QString &namespaceName); // Empty, for the user to paste into.
    void offer(const QString &text, const QString &title, const QString &namespaceName);

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    QWidget *buildBar();
    void followMark();
    void askToLoad();
    void load();
    void showObject(const QJsonObject &object);
    void setText(const QString &text);
    void backToText();
    void review(bool isForced);
    void apply(const Result<Permit> &permit);
    void await(Job<QList<Proposal::Outcome>> *work, Proposal::Run run);
    void judge(const QList<Proposal::Outcome> &outcomes, Proposal::Run run);
    void showRefusal(const QList<Error> &errors, const QString &title);
    void offerToApply(const QString &title, bool takesFocus);
    bool holdsFocus() const;
    void updateActions();

    ClusterPtr m_cluster;
    Proposal m_proposal;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    ChangeNotice *m_changed;
    CodeEdit *m_edit;
    ReviewPage *m_review;
    QStackedWidget *m_pages;
    FindBar *m_find;
    TextLabel *m_title;
    ActionSet *m_actions;
    QAction *m_reveal;
    QAction *m_managed;
    QPointer<QObject> m_work;
    QString m_readOnlyText;
    bool m_isApplying = false;
};

} // namespace Podhatch
