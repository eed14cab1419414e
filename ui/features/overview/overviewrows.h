#pragma once

#include "core/problems/survey.h"
#include "core/usage/figures.h"
#include "ui/features/overview/cardmodel.h"

// What the overview's lists say of a survey.
namespace Podhatch {

class RolloutSummaries;

struct Wording
{
    qint64 now; // Seconds since the epoch.
    bool namesNamespaces;
};

constexpr qsizetype mostProblemRows = 2000;

QList<CardColumn> problemColumns();
QList<CardRow> problemRows(const QList<Problem> &problems, const Wording &wording);

QList<CardColumn> changeColumns();
QList<CardRow> changeRows(const Survey &survey, const RolloutSummaries &summaries, const Wording &wording);

QList<CardColumn> nodeColumns();
QList<CardRow> nodeRows(const Survey &survey, const UsageFigures &usage); // The unwell ones first.

QList<CardColumn> warningColumns();
QList<CardRow> warningRows(const QList<Survey::Warning> &warnings, const Wording &wording);

// A line for each reason. Empty if everything was checked.
QString uncheckedText(const QList<Unchecked> &unchecked);

} // namespace Podhatch
